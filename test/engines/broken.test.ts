import { expect, test } from "vitest";
import { InstalledEngines } from "../../src/cluster/installed.js";
import { tryLoading } from "../../src/engines/declared.js";
import { localEngine } from "../support/local-engine.js";
import { workspace } from "../support/workspace.js";

/** esbuild takes its native program from this variable. */
const NO_ESBUILD = { prefix: "export ESBUILD_BINARY_PATH=/usr/bin/false" };

function withModule() {
  const space = workspace();
  space.write("pick.mjs", "export const pick = (moves) => moves[0];");
  space.write(
    "mine.mjs",
    'import { pick } from "./pick.mjs"; export default { think: (game) => ({ move: pick(game.position.legalMoves()) }) };',
  );
  return space;
}

test("without esbuild, an engine whose imports cannot be listed says why", async () => {
  const space = withModule();
  space.write("script.toml", 'protocol = "hub"\ncommand = "node"\nargs = ["mine.mjs"]');
  for (const [engine, file] of [
    ["mine.mjs", "mine.mjs"],
    ["script.toml", "mine.mjs"],
    ["greedy", "greedy.ts"],
  ]) {
    expect(await space.run(`match ${engine} random`, NO_ESBUILD)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${file}: listing its imports needs esbuild`),
    });
  }
});

test("engine list shows each broken engine with its reason, beside the others", async () => {
  const space = workspace();
  space.write("engines/folder.toml/notes", "");
  space.write("engines/garbled.toml", "depth = = 1");
  space.write("engines/lost.toml", 'protocol = "module"\nmodule = "lost.mjs"');
  space.write("engines/throws.toml", 'protocol = "module"\nmodule = "throws.mjs"');
  space.write("engines/throws.mjs", 'throw new Error("no data");');
  const { engines, broken } = await space.json("engine list");
  expect(engines.map(({ name }) => name)).toContain("classic");
  expect(engines.map(({ name }) => name)).not.toContain("throws");
  expect(broken).toEqual(
    ["is a folder", "garbled.toml:1", "no such file", "no data"].map((text) =>
      expect.stringContaining(text),
    ),
  );
  expect(await space.run("engine list throws material")).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/throws cannot be played: .*no data.*Options of material/s),
  });
});

test("a module that is still loading when the list gives up is slow, not broken", async () => {
  const module = workspace().write("slow.mjs", "await new Promise(() => {});");
  expect(await tryLoading([localEngine(module)], 50)).toEqual({ broken: [], slow: ["slow"] });
});

test("a worker with a broken engine finds the others, and says why not that one", async () => {
  const space = withModule();
  const lost = space.write("lost.toml", 'protocol = "module"\nmodule = "lost.mjs"');
  const installed = new InstalledEngines([
    space.write("garbled.toml", "="),
    lost,
    space.path("mine.mjs"),
  ]);
  const { identity } = localEngine(space.path("mine.mjs")).player;
  const find = (entrant) =>
    installed.find({ options: {}, limit: null, ...entrant }, async () => null);
  expect((await find({ name: "mine", identity })).player.identity).toBe(identity);
  await expect(find({ name: "lost", identity: "0" })).rejects.toThrow(/lost.*no such file/);
});
