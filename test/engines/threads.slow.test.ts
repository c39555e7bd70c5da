import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { HelperState } from "../../src/engines/builtin/helper-signals.js";
import { Helpers } from "../../src/engines/builtin/helper-threads.js";
import { BuiltinEngine, startHelper } from "../../src/engines/builtin/builtin-engine.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { Game, makeMoveText } from "../../src/index.js";
import { kernelBytes } from "../../src/rules/kernel-file.js";
import { Kernel } from "../../src/rules/kernel.js";
import { withSharedMemory } from "../../src/rules/shared-memory.js";
import { define, served } from "../support/engines.js";
import { gameOf } from "../support/games.js";
import { localEngine } from "../support/local-engine.js";
import { ROOT, workspace } from "../support/workspace.js";

const MIB = 2 ** 20;

async function engine(spec, stopRequested?) {
  const { player, assets } = localEngine(spec);
  const started = new BuiltinEngine(player, await loadResources([player], assets), stopRequested);
  onTestFinished(() => started.close());
  started.newGame({ limit: {}, seed: 1 });
  return started;
}

test("three threads play the shot that wins two men after 1. 33-28 18-22 2. 39-33", async () => {
  const game = gameOf("W:W31-50:B1-20", "33-28 18-22 39-33");
  const { move, score } = (await engine("material:noise=0,threads=3")).think(game, { depth: 18 });
  expect(makeMoveText(game.position, move)).toBe("22-27");
  expect(score).toBeGreaterThan(150);
});

test("starting helpers leaves the weights, the options and the seed as they were", async () => {
  const game = gameOf("W:W27,28,32,37,38,K40:B13,16,17,18,19,K3");
  const [alone, helped] = [await engine("pattern:noise=50"), await engine("pattern:noise=50")];
  helped.configure({ threads: 3 });
  const { score, line } = alone.analyse(game, { depth: 1 });
  expect(helped.analyse(game, { depth: 1 })).toMatchObject({ score, line });
});

test("a node limit is for all threads together, and helpers do part of the work", async () => {
  const helped = await engine("pattern:threads=3");
  for (let search = 0; search < 2; search++) {
    const { nodes } = helped.analyse(new Game(), { nodes: 6_000_000 });
    expect(nodes).toBeGreaterThanOrEqual(6_000_000);
    expect(helped.kernel.exports.searchNodes()).toBeLessThan(nodes);
  }
  expect(helped.analyse(new Game(), { nodes: 50_000 }).nodes).toBeLessThan(6_000_000);
});

test("back on one thread, a search repeats exactly", async () => {
  const [alone, helped] = [await engine("pattern"), await engine("pattern:threads=2")];
  helped.analyse(new Game(), { depth: 12 });
  helped.configure({ threads: 1 });
  expect(helped.analyse(new Game(), { depth: 12 })).toEqual(
    alone.analyse(new Game(), { depth: 12 }),
  );
});

test("helpers probe the tables and know the game so far, and a stop ends them all", async () => {
  let depths = 0;
  const helped = await engine("pattern:threads=2,tablebase=4", () => depths >= 12);
  const game = gameOf("W:WK46,36,41:BK1,15", "36-31 1-6 41-37 6-1");
  expect(helped.analyse(game, {}, { onDepth: () => depths++ }).depth).toBeGreaterThanOrEqual(12);
});

/** Helpers for a real kernel, some of whose functions are replaced. */
async function helpersFor(count, replaced, helperModule?) {
  const { tablebase } = await loadResources([], new Map());
  const shared = withSharedMemory(kernelBytes());
  const { exports } = new Kernel(shared.module, {}, shared.memory);
  const module = helperModule ?? shared.module;
  return new Helpers(
    count,
    { ...shared, module },
    { ...exports, ...replaced },
    tablebase,
    startHelper,
  );
}

test("after a helper has failed, every search fails and none waits for it", async () => {
  const outsideMemory = 2 ** 31 - 64;
  const helpers = await helpersFor(1, { rootPosition: () => outsideMemory });
  const search = () => {
    helpers.start();
    helpers.signals[0].waitWhile(HelperState.Searching, 10_000);
    helpers.stop();
  };
  expect(search).toThrow("a helper thread of the search has failed");
  expect(() => helpers.start()).toThrow("a helper thread of the search has failed");
  expect(() => helpers.stop()).toThrow("a helper thread of the search has failed");
});

test("once a helper cannot start, no more are tried", async () => {
  const allocateWorkspace = vi.fn<() => number>(() => 0);
  const noKernel = new WebAssembly.Module(kernelBytes().slice(0, 8));
  await expect(helpersFor(5, { allocateWorkspace }, noKernel)).rejects.toThrow("try fewer threads");
  expect(allocateWorkspace).toHaveBeenCalledOnce();
});

test("the hash tables of engines that had threads do not pile up", async () => {
  const searcher = await engine("material:hash=64");
  const before = process.memoryUsage.rss();
  for (let change = 0; change < 14; change++) {
    searcher.configure({ threads: 2 + (change % 2) });
    searcher.analyse(new Game(), { depth: 2 });
    await setImmediate();
  }
  expect(process.memoryUsage.rss() - before).toBeLessThan(9 * 64 * MIB);
});

test("a long search grows the hash table past 16 MiB, unless its size is given", async () => {
  const grownBy = async (spec) => {
    const searcher = await engine(spec);
    const before = searcher.kernel.exports.memory.buffer.byteLength;
    let reached = 0;
    searcher.analyse(
      new Game(),
      { nodes: 30_000_000 },
      { onDepth: ({ nodes }) => (reached = nodes) },
    );
    expect(reached).toBeGreaterThan(8 * MIB);
    return searcher.kernel.exports.memory.buffer.byteLength - before;
  };
  expect(await grownBy("material")).toBeGreaterThan(31 * MIB);
  expect(await grownBy("material:hash=16")).toBeLessThan(31 * MIB);
});

test("a run warns of too few cores for its threads, and a served engine takes them as a Hub option", async () => {
  const space = workspace();
  const threads = availableParallelism() + 1;
  served(space, "mine", "pattern", { options: { threads } });
  const { status, stderr } = await space.run(
    "match mine classic:threads=2 --movetime 0.002 --time-margin 60 --pairs 1 --max-moves 15 --concurrency 1",
  );
  expect(status, stderr).toBe(0);
  expect(stderr).toContain(
    `a game with ${threads} search threads on ${threads - 1} ${threads === 2 ? "core" : "cores"}: engines will get less time`,
  );
  const { games, players } = await space.json("report");
  expect(games).toBe(2);
  expect(players.map(({ forfeits }) => forfeits)).toEqual([{}, {}]);
});

test("a kernel from before there were threads says so when it is asked for them", async () => {
  const space = workspace();
  const kernel = join(ROOT, "test/data/formats/0.1.0/engines/frozen/kernel.wasm.gz");
  space.write("engines/old.wasm", gunzipSync(readFileSync(kernel)));
  define(space, "old", { kernel: "old.wasm" });
  define(space, "edited", { kernel: "old.wasm", options: { threads: 2 } });
  for (const spec of ["old:threads=2", "edited"]) {
    const { status, stderr } = await space.run(`analyse --depth 1 --engine ${spec}`);
    expect(status).toBe(2);
    expect(stderr).toContain('its kernel is older than the option "threads"');
  }
});
