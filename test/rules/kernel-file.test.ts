import { expect, test } from "vitest";
import { featuresToSuspend } from "../../src/rules/kernel-file.js";

test("the kernel is optimised at once up to Node 24", () => {
  expect(featuresToSuspend("13.6.233.17-node.49")).toContain("liftoff");
});

test.for(["14.1.146.11-node.24", "14.6.202.34-node.34", "15.0.1"])(
  "V8 %s gets no flags, which could abort it",
  (version) => expect(featuresToSuspend(version)).toEqual([]),
);
