import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scriptedHub, served } from "../support/engines.js";
import { author } from "../support/git.js";
import { ROOT, workspace } from "../support/workspace.js";

const ONE_PAIR = "--pairs 1 --seed 1 --concurrency 1";

/** The example engine, changed to abort at the end of its fourth search. */
function crashingSource(): string {
  const answer = 'printf("done move=");';
  const crash = 'static int searches; if (++searches == 4) { fputs("planted", stderr); abort(); }';
  return readFileSync(join(ROOT, "engines/tiny/tiny.c"), "utf8").replace(answer, crash + answer);
}

function inShell(line: string) {
  const { status, stdout, stderr } = spawnSync("sh", ["-c", line], { encoding: "utf8" });
  return { status, moves: stdout.match(/^done move=.*/gm), stderr };
}

test("a planted crash is reproduced by the printed commands, also after its build was deleted", async (context) => {
  const { space, repository, define, shell, run, json } = author(context, "cc", "git");
  repository("mine").commit({ "tiny.c": crashingSource() });
  const build = ["cc", "-o", "tiny", "tiny.c"];
  define("mine", { protocol: "hub", command: "./tiny", repository: "../mine", build });
  // At this limit the engine looks at its input several times in each search.
  const { stdout: report } = await run(`match mine random --nodes 5000 ${ONE_PAIR} --log talk.log`);
  expect(space.read("talk.log")).toMatch(
    /= game 1\/0\/0 ends 0-2, mine forfeits by crash.*planted/,
  );
  rmSync(space.path("cache"), { recursive: true });

  const [, suggested] = /"damarena\s+(rerun[^"]*)"/.exec(report);
  const { stdout, stderr } = await run(suggested.split(/\s+/));
  expect(stdout, stderr).toContain("Game 1/0/0, mine vs random, went the same way.");
  const logged = space
    .read("talk.log")
    .match(/done move=.*(?=\n)/g)
    .slice(0, 3);
  const printed = stdout.match(/^ {2}\(cd .*/gm);
  expect(printed).toHaveLength(2);
  for (const line of printed) {
    const crash = { status: 134, moves: logged, stderr: expect.stringContaining("planted") };
    expect(inShell(line), line).toEqual(crash);
  }

  // This build drops the commands that arrive during a search, so only the second command works.
  space.write("eager.c", crashingSource().replace(/.*strncmp\(input, "pos ".*/, ""));
  shell(".", "cc", "-o", "eager", "eager.c");
  const eager = printed.map((line) => inShell(line.replace(/\S+\/tiny\b/, space.path("eager"))));
  expect(eager.map(({ status }) => status)).toEqual([0, 134]);

  expect((await run("rerun 1/0/0 --out debug")).stderr).toContain("--force replaces it");
  const { engines } = await json("rerun 1/0/0 --out debug --force");
  const [{ cwd, command, input }] = engines;
  expect(inShell(`cd '${cwd}' && cat '${input}' | ${command}`).status).toBe(134);
  expect(space.storedGames()).toBe(2);
});

test("on a clock, an engine gets the very lines that it got in the stored game", async () => {
  const space = workspace();
  scriptedHub(space, { on: { 6: "crash" } });
  await space.succeed(`match mine random --tc 60+0.1 ${ONE_PAIR} --log talk.log`);
  const report = await space.json("rerun 1/0/0 --out debug");
  expect(report).toMatchObject({ same: true, mayDiffer: "clock", now: { reason: "crash" } });
  const sent = [...space.read("talk.log").matchAll(/#1 > (.*)/g)].map(([, line]) => line);
  const saved = space.read("debug/1-0-0-white.txt").trim().split("\n");
  const withoutTimes = (lines) => lines.map((line) => line.replace(/time=\S+/, ""));
  const times = (lines) => lines.flatMap((line) => /time=(\S+)/.exec(line)?.[1] ?? []).map(Number);
  expect(withoutTimes(saved)).toEqual(withoutTimes(sent.slice(0, sent.indexOf("quit"))));
  expect(times(saved)).toHaveLength(6);
  // The times are stored in microseconds, and sent in milliseconds.
  times(saved).forEach((time, move) =>
    expect(Math.abs(time - times(sent)[move])).toBeLessThan(0.0011),
  );
});

test("after another move, the rerun follows the stored game up to its crash", async () => {
  const space = workspace();
  scriptedHub(space, { on: { 4: "crash" } });
  await space.succeed(`match mine random --depth 1 --book start ${ONE_PAIR}`);
  // With another seed the random opponent plays other moves.
  space.query("UPDATE runs SET settings = json_set(settings, '$.seed', 2)");
  const report = await space.json("rerun 1");
  expect(report).toMatchObject({
    same: false,
    mayDiffer: null,
    now: { reason: "crash", plies: 6 },
  });
  const moves = space.countedGames()[0].moves.split(" ");
  expect([2, 4, 6]).toContain(report.firstDifference);
  expect(report.difference.stored).toBe(moves[report.firstDifference - 1]);
  expect(report.difference.now).not.toBe(report.difference.stored);
});

test("a crash that does not happen again is a difference, and a changed engine is refused", async () => {
  const space = workspace();
  space.write("weights", "old");
  scriptedHub(space, { on: { 2: "crash" }, once: true }, { files: ["../weights"] });
  await space.succeed(`match mine random --depth 1 --book start ${ONE_PAIR}`);
  expect(await space.succeed("rerun 1/0/0")).toMatch(
    /first differed at ply 3: \S+ in place of 0-2 by crash/,
  );
  space.write("weights", "new");
  expect(await space.refusal("rerun 1/0/0")).toMatch(/weights has changed or is gone/);
});

test.for([
  ["tune spsa classic --params params.toml --pairs 60", ["0/1", "0/50", "0/85", "0/119"]],
  ["selfplay classic --pairs 2", ["0/3"]],
  [
    "tournament classic material random classic:noise=9,name=b --format swiss --rounds 2 --pairs 1",
    ["3/1"],
  ],
  ["match classic material --resign --draw --variant frisian --pairs 2", ["0/2"]],
] as const)("the games of %s repeat", async ([line, games]) => {
  const space = workspace();
  space.write("params.toml", "[params.centre]\nstart = -60\nmin = -100\nmax = 100\nc_end = 20\n");
  await space.succeed(`${line} --nodes 100 --seed 1 --concurrency 1`);
  for (const game of games)
    expect(await space.json(`rerun 1/${game}`), game).toMatchObject({ same: true, engines: [] });
});

test("a late SPSA game is played with the values that its pair had", async () => {
  const space = workspace();
  scriptedHub(space, {});
  space.write("params.toml", "[params.tt-size]\nstart = 20\nmin = 16\nmax = 30\n");
  await space.succeed(
    "tune spsa mine --params params.toml --pairs 3 --step-pairs 1 --max-moves 1 --depth 1 --seed 1 --concurrency 1",
  );
  space.query(`UPDATE steps SET figures = '{"tt-size": 28}' WHERE step = 1`);
  await space.succeed("rerun 1/0/4 --out debug");
  const values = ["white", "black"].map((colour) =>
    Number(/name=tt-size value=(\d+)/.exec(space.read(`debug/1-0-4-${colour}.txt`))[1]),
  );
  expect(Math.abs((values[0] + values[1]) / 2 - 28)).toBeLessThanOrEqual(1);
});

test("an engine with a settings file gets a folder, and a DXP engine gets no command", async () => {
  const space = workspace();
  served(space, "hub", "classic:depth=1", { settings: { "my.ini": "x = 1" } });
  served(space, "dxp", "classic:depth=1 --protocol dxp --port {port}", { protocol: "dxp" });
  await space.succeed(`match hub dxp --tc 60 --max-moves 3 ${ONE_PAIR}`);
  const { same, engines } = await space.json("rerun 1/0/0 --out debug");
  expect(same).toBe(true);
  expect(readFileSync(join(engines[0].cwd, "my.ini"), "utf8")).toBe("x = 1");
  expect(engines[1]).toMatchObject({ name: "dxp", command: null });
  expect(readFileSync(engines[1].input, "utf8")).toMatch(/^R01damarena/);
});

test("a game that is missing or imported is refused", async () => {
  const space = workspace();
  await space.succeed(`match classic random --depth 1 ${ONE_PAIR} --db a.db`);
  expect(await space.refusal("rerun 1/0/2 --db a.db")).toContain("no game 1/0/2");
  expect(await space.refusal("rerun 1 --db a.db")).toContain("run 1 has no forfeit");
  space.write("a.pdn", "1. 32-28 2-0\n");
  await space.succeed("import a.pdn");
  expect(await space.refusal("rerun 1/0/0")).toContain("was imported");
});
