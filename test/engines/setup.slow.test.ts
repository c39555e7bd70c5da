import { expect, test } from "vitest";
import { DEFAULT_START_OPTIONS } from "../../src/engines/external/external-engine.js";
import { withEngineProcess } from "../../src/engines/external/start.js";
import { HubServer } from "../../src/engines/serve/hub-server.js";
import { runMatch } from "../../src/index.js";
import { parseDxp } from "../../src/protocols/dxp.js";
import { scriptedHub, startedPids, strays } from "../support/engines.js";
import { localEngine } from "../support/local-engine.js";
import { until, workspace } from "../support/workspace.js";

const QUICK = { second: "random", nodes: 10, pairs: 1, maxMoves: 2, concurrency: 1 };
const TEXT = "cannot open weights";

function setUp(spec, use = (engine) => engine.newGame({ seed: 0 })) {
  const { name, definition } = localEngine(spec).player;
  return withEngineProcess(name, definition, DEFAULT_START_OPTIONS, async (engine) => {
    await engine.prepare();
    return use(engine);
  });
}

test.for(["hub", "set-param", "init", "ping", "new-game"])(
  "an error in answer to %s is a failure to start",
  async (command) => {
    await expect(setUp(scriptedHub(workspace(), { errors: { [command]: TEXT } }))).rejects.toThrow(
      TEXT,
    );
  },
);

test("an engine that refuses ping as an unknown command still starts", async () => {
  const file = scriptedHub(workspace(), { errors: { ping: "bad command" }, noPing: true });
  expect(await setUp(file, (engine) => engine.answersPing)).toBe(false);
});

test("an engine that refuses new-game as an unknown command still starts", async () => {
  const file = scriptedHub(workspace(), { errors: { "new-game": "unknown command" } });
  expect(await setUp(file, (engine) => engine.answersPing)).toBe(true);
});

test("such an error stops a run and fails the check, unless the definition makes it a warning", async () => {
  const space = workspace();
  const script = { errors: { init: TEXT } };
  const first = scriptedHub(space, script);
  expect(await runMatch({ ...QUICK, first, db: space.db })).toMatchObject({
    status: "failed",
    games: 0,
    error: expect.stringContaining(TEXT),
  });
  expect(await space.run("engine check mine")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(TEXT),
  });

  scriptedHub(space, script, { setupErrors: "warn" });
  const warnings = [];
  const onWarning = (text) => warnings.push(text);
  expect((await runMatch({ ...QUICK, first, db: space.db, onWarning })).games).toBe(2);
  expect(warnings).toEqual([expect.stringContaining(TEXT)]);
});

test("an option's name may hold a space", async () => {
  const space = workspace();
  const first = `${scriptedHub(space)}:Play Level = 2`;
  await runMatch({ ...QUICK, first, db: space.db, log: space.path("talk") });
  expect(space.read("talk")).toContain('set-param name="Play Level" value=2');
});

test("an option in a placeholder needs a restart, even where options are live", async () => {
  const settings = { liveOptions: true, settings: { ini: "{king}" }, options: { king: 1 } };
  const changes = (engine) => [engine.configure({ king: 2 }), engine.configure({ "tt-size": 20 })];
  expect(await setUp(scriptedHub(workspace(), {}, settings), changes)).toEqual([false, true]);
});

test("a placeholder that no option fills is pointed out", async () => {
  const space = workspace();
  const first = scriptedHub(space, {}, { settings: { ini: "net = {net}\nhome = ${HOME}" } });
  const warnings = [];
  await runMatch({ ...QUICK, first, db: space.db, onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual([expect.stringContaining("{net} is passed as it stands")]);
});

test("a module that cannot be given its options is refused", async () => {
  const module = workspace().write(
    "mine.mjs",
    `export const options = [{ name: "bold", type: "boolean", default: false }];
     export default { think() {} };`,
  );
  expect(await setUp(module, () => "ready")).toBe("ready");
  await expect(setUp(`${module}:bold=true`)).rejects.toThrow("must be a function or a class");
});

test("a child that starts a session of its own ends with the run", async (context) => {
  if (process.platform !== "linux") context.skip("needs Linux");
  const space = workspace();
  await runMatch({ ...QUICK, first: scriptedHub(space, { daemon: true }), db: space.db });
  expect(startedPids(space)).toHaveLength(4);
  await until(() => strays(space).length === 0);
});

test("a served engine skips an unknown parameter, and refuses a bad value", async () => {
  const said = [];
  const served = { variant: "international", declared: [], options: {}, engine: {} };
  const server = new HubServer(served, (line) => said.push(line));
  server.receive("set-param name=tt-size value=20");
  server.receive("set-param name=ponder value=maybe");
  await server.finish();
  expect(said).toEqual([expect.stringMatching(/^error message="ponder/)]);
});

test("Horizon's DXP messages are read", () => {
  const board = `W${"z".repeat(20)}${"e".repeat(10)}${"w".repeat(20)}`;
  expect(parseDxp(`R01${"Horizon".padEnd(32)}Z005075A${board}`)).toMatchObject({
    name: "Horizon",
    followerColour: "black",
    minutes: 5,
    moves: 75,
    board: null,
  });
  expect(parseDxp(`A${"Horizon 4.0".padEnd(40)}0`)).toEqual({
    type: "answer",
    name: "Horizon 4.0",
    answer: "accepted",
  });
});
