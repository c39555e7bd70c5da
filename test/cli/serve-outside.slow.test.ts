import { expect, test } from "vitest";
import { define, scriptedHub, served, startedPids, strays } from "../support/engines.js";
import { MAIN, until, workspace } from "../support/workspace.js";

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
