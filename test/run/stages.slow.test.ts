import { expect, test } from "vitest";
import { define } from "../support/engines.js";
import { workspace } from "../support/workspace.js";

const SHARED = 'book = "ballot"\nseed = 1\nconcurrency = 1\nnodes = 30\nsprt = "0,100"\n';
const TWO_STAGES = `${SHARED}[[stage]]\n[[stage]]\ndepth = 2\nmax-moves = 90\n`;

function withFile(text) {
  const space = workspace();
  space.write("test.toml", text);
  return space;
}

const runsIn = (space) => space.query("SELECT id, name, status FROM runs");

test("each stage overrides the file, and follows one that has passed", async () => {
  const space = withFile(`name = "patch"\nkind = "match"\n${TWO_STAGES}`);
  const last = await space.json("match classic random --config test.toml --exit-verdict");
  expect(last.stages).toEqual([
    { run: 1, outcome: "passed" },
    { run: 2, outcome: "passed" },
  ]);
  const first = await space.json("report 1");
  expect([first.name, last.name]).toEqual(["patch-stage1", "patch-stage2"]);
  expect([first.settings.limit, last.settings.limit]).toEqual([{ nodes: 30 }, { depth: 2 }]);
  expect([first, last].map(({ settings }) => settings.adjudication.maxMoves)).toEqual([300, 90]);

  await space.json("match classic random --config test.toml");
  expect(runsIn(space).at(-1)).toEqual({ id: 4, name: "patch-stage2 (2)", status: "finished" });
});

test("a stage that fails, or ends undecided, is the last", async () => {
  const space = withFile(TWO_STAGES);
  const failed = await space.run("match random classic --config test.toml --exit-verdict");
  expect(failed.status).toBe(3);
  expect(failed.stdout).toMatch(/Stage 1 +run 1 +failed\nStage 2 +not played/);
  const undecided = await space.run(
    "match classic random --config test.toml --pairs 1 --exit-verdict",
  );
  expect(undecided.status).toBe(4);
  expect(runsIn(space)).toHaveLength(2);
});

test.for(["resume", "match mine random --config test.toml --concurrency 2"])(
  "%s carries on with the stage that was not begun",
  async (command) => {
    const space = withFile(TWO_STAGES);
    define(space, "mine", { options: { centre: 3 } });
    await space.json("match mine random --config test.toml");
    const games = space.countedGames(2);
    await space.succeed("runs delete 2");
    const { run, stages } = await space.json(command);
    expect(stages.map((stage) => stage.run)).toEqual([1, 3]);
    expect(space.countedGames(run)).toEqual(games);
  },
);

test("a later stage tests the engine that passed, whatever has been edited since", async () => {
  const space = withFile(`${TWO_STAGES}[[stage]]\nengines = ["mine:hash=2", "random"]\n`);
  space.write("test.toml", `engines = ["mine", "random"]\n${space.read("test.toml")}`);
  define(space, "mine", { options: { centre: 3 } });
  await space.json("match --config test.toml");
  await space.succeed("runs delete 2 3");
  define(space, "mine", { options: { centre: 4 } });
  const { status, stderr } = await space.run("resume");
  expect(status).toBe(2);
  expect(stderr).toContain('the engine "mine:hash=2" has changed since the first stage');
  expect((await space.json("report 4")).players[0].definition.options.centre).toBe(3);
});

test.for([
  ['[[stage]]\n[[stage]]\ntc = "fast"', "test.toml: stage 2: tc: expected"],
  ['[[stage]]\n[[stage]]\nsprt = "5,0"', "stage 2: the first SPRT bound must be below"],
  ['[[stage]]\n[[stage]]\nbook = "nowhere"', 'stage 2: unknown book "nowhere"'],
  ['[[stage]]\ndb = "a.db"', "stage 1: db holds for all stages"],
  ["[stage]\nnodes = 5", "stage: expected [[stage]] tables, not a table"],
  ["[[stage]]\n".repeat(21), "a test is limited to 20 stages"],
  ['kind = "gauntlet"', 'the file is for "gauntlet", and the command is "match"'],
])("a fault in any stage is found before the first is played: %#", async ([text, complaint]) => {
  const space = withFile(text);
  expect(await space.refusal("match classic random --config test.toml")).toContain(complaint);
  expect(space.storedGames()).toBe(0);
});

test.for([
  ['note = ""', "", "test.toml: note: expected some text"],
  ["nodez = 5", "", 'test.toml: unknown setting "nodez"'],
  ["games = 3", "", "damarena: games: each opening"],
  ["", "--games 3", "damarena: games: each opening"],
  ['sprt = "5,0"', "", "damarena: the first SPRT bound must be below"],
  ['book = "nowhere"', "", 'damarena: unknown book "nowhere"'],
  ["", "clasic random", 'damarena: unknown engine "clasic"'],
])("a mistake that the stages inherit is blamed on none: %s%s", async ([top, flags, complaint]) => {
  const space = withFile(
    `engines = ["classic", "random"]\n${top}\n[[stage]]\nnodes = 5\n[[stage]]\nnodes = 9`,
  );
  expect(await space.refusal(`match ${flags} --config test.toml`)).toContain(complaint);
});

test("an engine that joins in a later stage is started before the first", async () => {
  const space = withFile(
    '[[stage]]\nengines = ["classic", "random"]\n[[stage]]\nengines = ["classic", "dead"]',
  );
  define(space, "dead", { protocol: "hub", command: process.execPath, args: ["-e", "0"] });
  const { status, stderr } = await space.run("match --config test.toml");
  expect([status > 0, stderr]).toEqual([true, expect.stringContaining("dead")]);
  expect(space.storedGames()).toBe(0);
});
