import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { unpackSearches } from "../../src/game/searches.js";
import { runMatch } from "../../src/index.js";
import { define, scriptedHub, served, startedPids, strays } from "../support/engines.js";
import { skipOnWindows } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

const SHORT = { second: "random", pairs: 1, maxMoves: 6, book: "ballot", seed: 1, concurrency: 1 };
const MATCH = "match mine random --max-moves 6 --book ballot --concurrency 1";

function play(space, script, options = {}, settings = {}) {
  return runMatch({
    ...SHORT,
    first: scriptedHub(space, script, settings),
    db: space.db,
    ...options,
  });
}

const endings = (space) =>
  space.query("SELECT reason, termination, detail FROM games ORDER BY number");

test.for([
  ["crash", {}, "crash", "abandoned", /status 3; position .*assertion failed: x > 0/],
  ["hang", { hangTimeout: 2 }, "hang", "abandoned", /hang timeout of 2 s; position/],
  ["illegal", {}, "illegal-move", "rules infraction", /position .*it sent "done move=1-50"/],
  ["garbage", {}, "unreadable-move", "rules infraction", /it sent "done move=e2e4"/],
  ["endless", {}, "unreadable-move", "rules infraction", /limited to 1 MB/],
  ["complain", {}, "gave-up", "abandoned", /it complained "illegal move"/],
  ["late", { tc: "1.5" }, "time-forfeit", "time forfeit", /^\d+ ms over; position/],
])(
  "%s loses that game, and the next is normal",
  async ([deed, options, reason, termination, detail]) => {
    const space = workspace();
    const report = await play(space, { on: { 2: deed }, once: true }, options);
    expect(endings(space)).toMatchObject([
      { reason, termination, detail: expect.stringMatching(detail) },
      { reason: "move-limit" },
    ]);
    expect(report.players.map(({ forfeits }) => forfeits)).toEqual([{ [reason]: 1 }, {}]);
    expect(strays(space)).toEqual([]);
  },
);

test("a game whose engine is killed from outside is played again, unless that happens every time", async (context) => {
  skipOnWindows(context, "signals");
  const [once, always] = [workspace(), workspace()];
  expect((await play(once, { on: { 2: "killed" }, once: true })).endings).toEqual({
    "move-limit": 2,
  });
  expect((await play(always, { on: { 2: "killed" } })).endings).toEqual({ crash: 2 });
});

test("lines are put together, and standard error is drained but never obeyed", async () => {
  const space = workspace();
  expect((await play(space, { on: { all: "untidy" } })).endings).toEqual({ "move-limit": 2 });
  const [{ searches }] = space.query("SELECT searches FROM games WHERE number = 1");
  expect(unpackSearches(searches)[0]).toMatchObject({ score: -125, depth: 7, nodes: 120 });
});

test("a busy main thread and a slow start are not charged to an engine", async () => {
  const space = workspace();
  const onProgress = ({ report }) => report.games === 2 && report.status === "running" && stall();
  let stall = () => {
    stall = () => {};
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2500);
  };
  const report = await play(
    space,
    { loadMs: 2500 },
    { tc: "2", pairs: 150, log: space.path("talk.log"), onProgress },
  );
  expect(report).toMatchObject({ games: 300, pairings: [{ forfeitedPairs: 0 }] });
  expect(space.read("talk.log")).toMatch(/^\d{4}-\S+Z mine#1 > level time=2$/m);
});

test("every wait on an engine has a limit, which the message names", async () => {
  const space = workspace();
  await expect(play(space, { silent: true }, { startupTimeout: 0.3 })).rejects.toThrow(
    'engine "mine": no "wait" in answer to "hub" within 0.3 s',
  );
  expect(existsSync(space.db)).toBe(false);
  expect(await play(space, { loadMs: 60_000 }, { startupTimeout: 2 })).toMatchObject({
    status: "failed",
    games: 0,
    error: expect.stringContaining('no "ready" in answer to "init" within 2 s; --startup-timeout'),
  });
  expect(strays(space)).toEqual([]);
});

test.for([
  [{}, { options: { "tt-sise": 20 } }, {}, 'unknown option "tt-sise"; did you mean "tt-size"?'],
  [{}, { options: { "tt-size": 5 } }, {}, "tt-size: expected a whole number from 16 to 30"],
  [{}, { options: { book: 'a"\nquit' } }, {}, "cannot hold a quote or a line break"],
  [{}, { options: { variant: "bt" } }, {}, "does not fit a game of international"],
  [{}, {}, { variant: "killer" }, "does not offer killer"],
  [{ old: true }, {}, {}, "it speaks Hub 1"],
  [{}, { command: "./scan" }, {}, 'cannot start "./scan": no such file in'],
  [{}, { command: "true; touch pids" }, {}, 'cannot start "true; touch pids": no such file'],
  [{}, { files: ["gone"] }, {}, "files: cannot read"],
])(
  "a faulty definition is refused before play: %#",
  async ([script, settings, options, message]) => {
    const space = workspace();
    await expect(play(space, script, options, settings)).rejects.toThrow(message);
    expect(existsSync(space.db)).toBe(false);
  },
);

test("options are set before init, and a pondering engine is told of a hit or stopped", async () => {
  const space = workspace();
  const options = { pairs: 5, log: space.path("talk.log") };
  const report = await play(space, {}, options, { ponder: true, options: { "tt-size": 20 } });
  const sent = [...space.read("talk.log").matchAll(/#1 > (.*)/g)].map(([, line]) => line);
  expect(sent.slice(0, 5)).toEqual([
    "hub",
    "set-param name=variant value=normal",
    "set-param name=ponder value=true",
    "set-param name=tt-size value=20",
    "init",
  ]);
  const answers = sent.filter((_, index) => sent[index - 1] === "go ponder");
  expect([new Set(answers), report.endings]).toEqual([
    new Set(["ponder-hit", "stop"]),
    { "move-limit": 10 },
  ]);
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
    await done;
    if (end === "SIGKILL") await until(() => strays(space).length === 0);
    expect([startedPids(space).length, strays(space)]).toEqual([4, []]);
  },
);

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

test("a built-in engine plays the same games served over Hub as in the pool", async () => {
  const space = workspace();
  served(space, "first", "classic:noise=10");
  const options = { second: "material", nodes: 1500, pairs: 6, seed: 2, db: space.db };
  await runMatch({ ...options, first: "classic:noise=10,name=first" });
  await runMatch({ ...options, first: space.path("engines/first.toml") });
  expect(space.countedGames(1)).toHaveLength(12);
  expect(space.countedGames(2)).toEqual(space.countedGames(1));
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

test("engine check passes our own engine, and says what another must mend", async () => {
  const space = workspace();
  expect(await space.succeed("engine check classic")).toContain("classic passed all");
  scriptedHub(space, { on: { 2: "illegal" }, once: true, stubborn: true });
  const { status, stdout } = await space.run("engine check mine --json");
  const failed = JSON.parse(stdout).checks.filter(({ passed }) => !passed);
  expect([status, failed.map(({ check }) => check)]).toEqual([1, ["limit: nodes", "clean exit"]]);
  expect(strays(space)).toEqual([]);
});

test("with --pin an engine runs on one core", async (context) => {
  if (process.platform !== "linux") context.skip("the test of --pin needs Linux");
  const space = workspace();
  const script =
    "grep Cpus_allowed_list /proc/self/status >> cores; echo id name=sh; echo wait; echo ready; read a; read b";
  define(space, "mine", { protocol: "hub", command: "sh", args: ["-c", script], cwd: ".." });
  await space.run(`${MATCH} --pairs 1 --pin`);
  expect(space.read("cores").trim().split("\n").at(-1)).toMatch(/:\s+\d+$/);
});
