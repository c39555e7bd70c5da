import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { define, scriptedHub, served, startedPids, strays } from "../support/engines.js";
import { skipOnWindows } from "../support/system.js";
import { checkOverruns, withLongEnoughLimit } from "../support/time-limits.js";
import { until, workspace } from "../support/workspace.js";
import { MATCH, play, SHORT } from "./hub-match.js";

test("a busy main thread and a slow start are not charged to an engine", () =>
  withLongEnoughLimit(async (seconds) => {
    const delayMs = 1000 * seconds + 500;
    const space = workspace();
    const onProgress = ({ report }) => report.games === 2 && report.status === "running" && stall();
    let stall = () => {
      stall = () => {};
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
    };
    const report = await play(
      space,
      { loadMs: delayMs },
      { tc: String(seconds), pairs: 150, log: space.path("talk.log"), onProgress },
    );
    checkOverruns(space, 0);
    expect(report).toMatchObject({ games: 300, pairings: [{ forfeitedPairs: 0 }] });
    expect(space.read("talk.log")).toMatch(
      new RegExp(`^\\d{4}-\\S+Z mine#1 > level time=${seconds}$`, "m"),
    );
  }));

/** Quick to start, for tests that need hundreds of processes. It can only lose at once. */
function shellEngine(space, settings = {}) {
  const answers =
    "hub) echo id name=sh; echo wait;; init) echo ready;; ping) echo pong;; go) echo done move=1-50;; quit) exit;;";
  const args = ["-c", `while read command rest; do case $command in ${answers} esac; done`];
  return define(space, "mine", { protocol: "hub", command: "sh", args, ...settings });
}

test("a shortage of file descriptors stops the run, and is nobody's loss", async (context) => {
  skipOnWindows(context, "sh and ulimit");
  const space = workspace();
  define(space, "mine", {
    protocol: "hub",
    command: "sh",
    args: ["-c", "echo id name=sh; echo wait; echo ready; exec cat > /dev/null"],
  });
  const { status, stderr } = await space.run(
    "match mine mine:name=twin --pairs 50 --concurrency 16",
    { prefix: "ulimit -n 130" },
  );
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining("the limit on open files is reached; raise it"),
  ]);
  expect(space.storedGames()).toBe(0);
});

test("descriptors stay flat over hundreds of restarts", async (context) => {
  skipOnWindows(context, "sh and /dev/fd");
  const space = workspace();
  const counts = [];
  const onProgress = ({ report }) => report.games > 0 && counts.push(readdirSync("/dev/fd").length);
  const report = await runMatch({
    ...SHORT,
    first: shellEngine(space),
    pairs: 150,
    maxFaultRate: 100,
    db: space.db,
    onProgress,
  });
  expect(report.endings).toEqual({ "illegal-move": 300 });
  expect(Math.max(...counts) - Math.min(...counts)).toBeLessThan(12);
});

test("too many forfeits stop a run, and a verdict that rests on them is flagged", async (context) => {
  skipOnWindows(context, "sh");
  const space = workspace();
  shellEngine(space);
  const stopped = await space.run("match random mine --sprt 0,50 --concurrency 1 --json");
  expect([stopped.status, JSON.parse(stopped.stdout).error]).toEqual([
    1,
    expect.stringContaining("--max-fault-rate"),
  ]);
  const { status, stdout } = await space.run("resume --max-fault-rate 100 --exit-verdict --json");
  expect([status, JSON.parse(stdout).pairings]).toMatchObject([
    5,
    [{ sprt: { verdict: "H1" }, dependsOnForfeits: true }],
  ]);
  expect(await space.succeed("report")).toContain("Do not trust the result");
});

test("a file that changes in mid-run keeps its games out, and a frozen copy is safe from it", async () => {
  const space = workspace();
  space.write("weights", "old");
  scriptedHub(space, { on: { 15: "rebuild" }, once: true }, { files: ["../weights"] });
  const { identity } = await space.json("engine freeze mine v1");
  expect((await space.json("engine list mine")).engines[0].identity).toBe(identity);

  const { status, stderr } = await space.run(`${MATCH} --pairs 3`);
  expect([status, stderr, space.storedGames()]).toEqual([
    1,
    expect.stringContaining("weights has changed since the run began"),
    2,
  ]);
  expect(await space.refusal("resume")).toContain("weights has changed");
  const versions = (await space.json("engine list mine v1")).engines.map(
    (engine) => engine.identity === identity,
  );
  expect(versions).toEqual([false, true]);
  space.write("weights", "old");
  expect((await space.json("resume")).games).toBe(6);
});

test("two served engines ponder through a variant on a clock", async () => {
  const space = workspace();
  const file = served(space, "a", "classic", { ponder: true });
  const options = {
    tc: "0.2+0.002",
    timeMargin: 30,
    variant: "frisian",
    book: "default",
    maxMoves: 30,
    db: space.db,
  };
  const report = await runMatch({ ...SHORT, ...options, first: file, second: `${file}:name=b` });
  expect(report).toMatchObject({ games: 2, pairings: [{ forfeitedPairs: 0 }] });
});

test("a game whose engine is killed from outside is played again, unless that happens every time", async (context) => {
  skipOnWindows(context, "signals");
  const [once, always] = [workspace(), workspace()];
  expect((await play(once, { on: { 2: "killed" }, once: true })).endings).toEqual({
    "move-limit": 2,
  });
  expect((await play(always, { on: { 2: "killed" } })).endings).toEqual({ crash: 2 });
});

test("a built-in engine plays the same games served over Hub as in the pool", async () => {
  const space = workspace();
  served(space, "first", "classic:noise=10");
  const options = { second: "material", nodes: 1500, pairs: 6, seed: 2, db: space.db };
  await runMatch({ ...options, first: "classic:noise=10,name=first" });
  await runMatch({ ...options, first: space.path("engines/first.toml") });
  expect(space.countedGames(1)).toHaveLength(12);
  expect(space.countedGames(2)).toEqual(space.countedGames(1));
});

test.for(["its end", "SIGTERM", "SIGKILL"])(
  "an engine that ignores quit, and its child, do not outlive a run at %s",
  async (end, context) => {
    if (end === "SIGTERM") skipOnWindows(context, "signals");
    const space = workspace();
    scriptedHub(space, { stubborn: true });
    const { child, done } = space.start(`${MATCH} --pairs ${end === "its end" ? 1 : 100_000}`);
    await until(() => space.storedGames() > 0);
    if (end !== "its end") child.kill(end);
    expect((await done).status).toBe({ "its end": 0, SIGTERM: 130, SIGKILL: null }[end]);
    if (end === "SIGKILL") await until(() => strays(space).length === 0);
    expect([startedPids(space).length, strays(space)]).toEqual([4, []]);
  },
);
