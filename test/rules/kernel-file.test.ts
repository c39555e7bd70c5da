import { expect, test } from "vitest";
import { featuresToSuspend } from "../../src/rules/kernel-file.js";

test.for([
  ["Node 22, which has no flag for deoptimisation", "12.4.254.21-node.56", []],
  ["Node 26, which aborts with it on", "14.6.202.34-node.34", ["wasm-deopt"]],
])("the kernel is optimised at once on %s", ([, v8, more]) => {
  expect(featuresToSuspend(v8)).toEqual(["liftoff", "wasm-lazy-compilation", ...more]);
});

test("a V8 that has not been tried gets no flags", () => {
  expect(featuresToSuspend("15.0.1")).toEqual([]);
});
