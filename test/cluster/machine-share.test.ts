import { setImmediate as settle } from "node:timers/promises";
import { afterEach, expect, test } from "vitest";
import { MachineShare } from "../../src/cluster/machine-share.js";
import { whileBuilding } from "../../src/system/build-gate.js";

const running = new Map();
const work = (name) => () => new Promise((resolve) => running.set(name, resolve));
const never = new AbortController().signal;

/** Ends these, and returns what is running afterwards. */
async function finish(...names) {
  for (const name of names) {
    running.get(name)(name);
    running.delete(name);
  }
  await settle();
  return [...running.keys()].toSorted((a, b) => a.localeCompare(b));
}

afterEach(async () => {
  while (running.size > 0) await finish(...running.keys());
});

test("builds and games on a clock take turns, however many of either are waiting", async () => {
  const takeTurn = new MachineShare(2).enter(1, true, never);
  for (const game of [1, 2, 3, 4, 5, 6]) void takeTurn(work(`game ${game}`));
  expect(await finish()).toEqual(["game 1", "game 2"]);
  for (const build of [1, 2]) void whileBuilding(work(`build ${build}`));
  expect(await finish("game 1")).toEqual(["game 2"]);
  expect(await finish("game 2")).toEqual(["build 1", "build 2"]);
  void whileBuilding(work("build 3"));
  expect(await finish("build 1")).toEqual(["build 2"]);
  expect(await finish("build 2")).toEqual(["game 3", "game 4"]);
  expect(await finish("game 3", "game 4")).toEqual(["build 3"]);
  expect(await finish("build 3")).toEqual(["game 5", "game 6"]);
});

test("games with a node limit have every thread while a build holds back those on a clock", async () => {
  const share = new MachineShare(2);
  const [timed, untimed] = [true, false].map((isTimed) => share.enter(1, isTimed, never));
  void whileBuilding(work("build"));
  for (const game of [1, 2]) void timed(work(`clock ${game}`));
  await settle();
  for (const game of [1, 2]) void untimed(work(`nodes ${game}`));
  expect(await finish()).toEqual(["build", "nodes 1", "nodes 2"]);
  expect(await finish("build", "nodes 1")).toEqual(["clock 1", "nodes 2"]);
});

test("a build that is cancelled or fails lets the games go on", async () => {
  const takeTurn = new MachineShare(2).enter(1, true, never);
  void takeTurn(work("game 1"));
  await settle();
  const cancel = new AbortController();
  const cancelled = whileBuilding(work("build"), cancel.signal);
  void takeTurn(work("game 2"));
  expect(await finish()).toEqual(["game 1"]);
  cancel.abort(new Error("cancelled"));
  await expect(cancelled).rejects.toThrow("cancelled");
  expect(await finish()).toEqual(["game 1", "game 2"]);

  const failed = whileBuilding(() => Promise.reject(new Error("failed"))).catch(String);
  void takeTurn(work("game 3"));
  expect(await finish("game 1", "game 2")).toEqual(["game 3"]);
  expect(await failed).toBe("Error: failed");
});

test("a run that stops does not wait for a build", async () => {
  const stop = new AbortController();
  const takeTurn = new MachineShare(1).enter(1, true, stop.signal);
  void whileBuilding(work("build"));
  const batches = [1, 2].map((game) => takeTurn(work(`game ${game}`)));
  await settle();
  stop.abort();
  expect(await Promise.all(batches)).toEqual([undefined, undefined]);
  expect(await finish("build")).toEqual([]);
});
