import { join } from "node:path";
import { expect, test } from "vitest";
import { define, scriptedHub, served, startedPids, strays } from "../support/engines.js";
import { MAIN, ROOT, until, workspace } from "../support/workspace.js";

const SHORT = "--pairs 1 --max-moves 8 --concurrency 1";

const MODULE = `export const options = [{ name: "last", type: "boolean", default: false }];
  export default ({ last }) => ({
    think: (game) => ({ move: game.position.legalMoves().at(last ? -1 : 0), score: 25 }),
  });`;

function overDxp(space, name, engine) {
  const args = [MAIN, "engine", "serve", engine, "--protocol", "dxp", "--port", "{port}"];
  const settings = { protocol: "dxp", command: process.execPath, args, cwd: ".." };
  define(space, name, { ...settings, fractionalMinutes: true });
}

test("a module plays the same games over Hub, over DXP, and over DXP behind Hub or DXP", async () => {
  const space = workspace();
  space.write("m.mjs", MODULE);
  served(space, "hub", "m.mjs", { cwd: ".." });
  overDxp(space, "dxp", "m.mjs:last=true");
  served(space, "dxp-hub", "dxp", { cwd: ".." });
  overDxp(space, "dxp-dxp", "dxp");
  const engines = ["m.mjs:last=true", "hub:last=true", "dxp", "dxp-hub", "dxp-dxp"];
  const games = [];
  for (const engine of engines) {
    const { run } = await space.json(`match ${engine} random --tc 60 --seed 1 ${SHORT}`);
    games.push(space.countedGames(run).map(({ moves, reason }) => [moves, reason]));
  }
  expect(games).toEqual(engines.map(() => games[0]));
});

test("a Hub engine's options are declared, and its crash ends the server", async () => {
  const space = workspace();
  scriptedHub(space, { on: { 2: "crash" } });
  const { child, done } = space.start("engine serve mine:tt-size=20");
  child.stdin.write("hub\ninit\npos\nlevel depth=1\ngo think\nlevel depth=1\ngo think\n");
  const { status, stdout, stderr } = await done;
  expect(stdout).toContain("param name=tt-size value=20 type=int min=16 max=30");
  expect(stdout.match(/name=variant/g)).toHaveLength(1);
  expect(stdout).toMatch(/done move=\d+-\d+\nerror message="engine 'mine/);
  expect(stderr).toContain("assertion failed: x > 0");
  expect(status).toBe(1);
});

test("over DXP a crash loses one game, and the engine is started again", async () => {
  const space = workspace();
  scriptedHub(space, { on: { 2: "crash" }, once: true });
  const server = space.start("engine serve mine --protocol dxp --port 0");
  const [, port] = await until(() => /127\.0\.0\.1:(\d+)/.exec(server.output.stderr));
  define(space, "far", { protocol: "dxp", port: Number(port) });
  const { players, games } = await space.json(`match far random:depth=1 --tc 60 ${SHORT}`);
  expect([games, players[0].forfeits]).toEqual([2, { "gave-up": 1 }]);
  expect(server.output.stderr).toContain("assertion failed: x > 0");
  expect(await space.succeed("export 1")).toContain("the engine failed (crash)");
});

test.for(["quit", "SIGTERM", "SIGKILL"])("%s leaves no process behind", async (how) => {
  const space = workspace();
  scriptedHub(space, { stubborn: true });
  const { child, output, done } = space.start("engine serve mine");
  child.stdin.write("hub\ninit\n");
  await until(() => output.stdout.includes("ready"));
  if (how === "quit") child.stdin.write("quit\n");
  else child.kill(how);
  await done;
  expect(startedPids(space)).toHaveLength(2);
  await until(() => strays(space).length === 0);
});

test("a module does not ponder, and refuses a search without a limit", async () => {
  const space = workspace();
  space.write("m.mjs", MODULE);
  const { child, output } = space.start("engine serve m.mjs");
  child.stdin.write("hub\ninit\ngo think\nlevel depth=1\ngo ponder\nping\n");
  await until(() => output.stdout.includes("needs a limit"));
  child.stdin.write("ponder-hit\n");
  await until(() => output.stdout.includes("done move="));
  expect(output.stdout).toContain("info score=0.25");
});

test("an engine that cannot start is refused before anything is served", async () => {
  const space = workspace();
  scriptedHub(space);
  expect(await space.refusal("engine serve mine:colour=red")).toContain('option "colour"');
});

const [RESIGN, CLAIM, MOVE] = ["E10", "E20", "M0000322800"];
const GO = "level time=60\ngo think\n";

/** Sends the commands to a served engine, and returns its output once every `go` is answered. */
async function answersOf(space, engine, commands) {
  const { child, output, done } = space.start(`engine serve ${engine}`);
  child.stdin.write(`hub\ninit\n${commands}`);
  const count = commands.match(/^go /gm).length;
  await until(() => output.stdout.match(/^(done|error) /gm)?.length >= count);
  child.stdin.write("quit\n");
  const { stdout } = await done;
  expect(stdout).not.toMatch(/^error/m);
  return stdout;
}

function endingDxp(space, answers, settings = {}) {
  const args = [join(ROOT, "test/support/ending-dxp-engine.js"), "{port}", ...answers];
  define(space, "ends", {
    protocol: "dxp",
    command: process.execPath,
    args,
    cwd: "..",
    ...settings,
  });
}

test.for([
  ["a resignation and new-game", [RESIGN], `${GO}new-game\n${GO}`],
  ["a resignation", [RESIGN], GO + GO],
  ["a draw claim", [CLAIM, MOVE], GO],
  ["a position that does not follow", [MOVE], GO + GO],
  ["the move limit", [RESIGN], "level time=60 moves=1\ngo think\n"],
] as const)(
  "restart decides whether the game after %s has a new process",
  async ([, answers, go]) => {
    for (const restart of [true, false]) {
      const space = workspace();
      endingDxp(space, answers, { restart });
      await answersOf(space, "ends", go);
      expect(startedPids(space)).toHaveLength(2);
      expect(new Set(startedPids(space)).size).toBe(restart ? 2 : 1);
    }
  },
);

test("a resignation is told, and go still gets a move", async () => {
  const space = workspace();
  endingDxp(space, [RESIGN]);
  expect(await answersOf(space, "ends", GO)).toMatch(
    /info message="the engine resigned.*\n.*\ndone move=3\d-\d\d\n/,
  );
});

test("after a draw claim the engine is asked again, and its move is sent", async () => {
  const space = workspace();
  endingDxp(space, [CLAIM, MOVE]);
  expect(await answersOf(space, "ends", GO)).toMatch(/claimed a draw.*\n.*\ndone move=32-28\n/);
});

test("a repeated draw claim is an error, and go still gets a move", async () => {
  const space = workspace();
  endingDxp(space, [CLAIM]);
  const { child, output, done } = space.start("engine serve ends");
  child.stdin.write(`hub\ninit\n${GO}`);
  await until(() => /^done /m.test(output.stdout));
  child.stdin.write("quit\n");
  expect((await done).stdout).toMatch(
    /error message="the engine insists on a draw.*\n.*\ndone move=/,
  );
});

test("go analyze is passed on, so that the only legal move gets a score", async () => {
  const space = workspace();
  served(space, "hub", "classic");
  const forced = 'pos moves="32-28 19-23"\nlevel depth=3\n';
  const stdout = await answersOf(space, "hub", `${forced}go think\n${forced}go analyze\n`);
  const [thought, analysed] = stdout.split(/^done .*/m);
  expect(thought).not.toContain("score=");
  expect(analysed).toMatch(/info depth=3 score=/);
});
