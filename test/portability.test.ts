// The fallbacks for other systems, with the system's refusals staged.

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { linkOrCopy } from "../src/input/link.js";
import { pinnableCores } from "../src/pool/affinity.js";
import { killGroup } from "../src/pool/process-group.js";
import { workspace } from "./support/workspace.js";

vi.mock("node:fs", { spy: true });
vi.mock("node:child_process", () => ({ spawnSync: vi.fn<typeof spawnSync>() }));

afterEach(() => {
  vi.resetAllMocks();
  vi.restoreAllMocks();
});

function refuse(): never {
  throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
}

test.for([
  { refused: ["symlinkSync"], names: 2 },
  { refused: ["symlinkSync", "linkSync"], names: 1 },
])("an engine's file reaches its instance where $refused fails", ({ refused, names }) => {
  const space = workspace();
  for (const call of refused) vi.mocked(fs[call]).mockImplementation(refuse);
  linkOrCopy(space.write("eval", "weights"), space.path("instance"));
  expect(space.read("instance")).toBe("weights");
  expect(fs.lstatSync(space.path("instance")).nlink).toBe(names);
});

test("without /proc no core is offered for pinning", () => {
  vi.mocked(fs.existsSync).mockReturnValue(false);
  expect(pinnableCores()).toEqual([]);
});

test("on Windows, which has no process groups, an engine's tree is ended by taskkill", () => {
  vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  const kill = vi.spyOn(process, "kill").mockReturnValue(true);
  killGroup(1234);
  expect(kill).not.toHaveBeenCalled();
  expect(spawnSync).toHaveBeenCalledWith("taskkill", ["/T", "/F", "/PID", "1234"], {
    windowsHide: true,
  });
});
