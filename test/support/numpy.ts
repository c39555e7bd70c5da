import { spawnSync } from "node:child_process";
import type { TestContext } from "vitest";

/** A Python from pyenv or conda may come before Debian's, and does not see `python3-numpy`. */
export const PYTHON = ["python3", "/usr/bin/python3", "python"].find(
  (program) => spawnSync(program, ["-c", "import numpy"]).status === 0,
);

/** The command of a Python that has NumPy. Without one, the test is skipped. */
export function pythonWithNumpy(context: TestContext) {
  if (PYTHON === undefined)
    context.skip("the tests of training data need Python with NumPy, such as python3-numpy");
  return PYTHON;
}
