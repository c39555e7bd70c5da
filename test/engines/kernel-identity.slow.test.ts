import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildKernel } from "../../src/engines/builtin/build-kernel.js";
import { KERNEL_SOURCE, kernelBytes } from "../../src/rules/kernel-file.js";
import { workspace } from "../support/workspace.js";

test("editing code that no engine uses leaves the engine's kernel, and so its identity, unchanged", async () => {
  const source = workspace().path("kernel");
  cpSync(KERNEL_SOURCE, source, { recursive: true });
  const edited = readdirSync(source, { recursive: true }).filter((name) =>
    /^(tools|replay|training|endgame.(prover|retrograde)|board.(perft|routes))\b.*\.ts$/.test(name),
  );
  expect(edited).toContain(join("replay", "game-trace.ts"));
  expect(edited).toContain(join("training", "loss.ts"));
  expect(edited).toContain(join("endgame", "prover.ts"));
  for (const name of edited) writeFileSync(join(source, name), "this does not compile");

  expect(Buffer.from(await buildKernel(source)).equals(kernelBytes())).toBe(true);
});
