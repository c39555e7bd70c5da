import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { explainRun as explainStored } from "../../src/analysis/explain/explain-run.js";
import { explainRun, makeFen, readGames } from "../../src/index.js";
import { findRun } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { gameOf } from "../support/games.js";
import { messagesIn, workspace } from "../support/workspace.js";

const BOOK = [
  "31-26 19-23",
  "32-28 18-23",
  "33-28 17-21",
  "33-29 19-24",
  "34-30 20-25",
  "35-30 20-24",
];
const SEEDED = "--seed 1 --concurrency 1";

function flawedSpace() {
  const space = workspace();
  space.write("flawed.mjs", readFileSync(new URL("../support/flawed-engine.js", import.meta.url)));
  space.write("engines/flawed.toml", 'protocol = "module"\nmodule = "../flawed.mjs"\n');
  space.write("book.pdn", BOOK.map((moves) => `${moves} *\n\n`).join(""));
  return space;
}

const named = ({ findings }) =>
  findings.map(({ engine, kind, subject }) => `${engine} ${kind} ${subject}`);

test.for([true, false])(
  "an engine that is weak only in endings is named, with scores: %s",
  async (scores) => {
    const space = flawedSpace();
    const engine = `flawed:scores=${scores}`;
    await space.succeed(
      `match ${engine},name=sound ${engine},belowPieces=17,name=weak --book ballot --pairs 50 --max-moves 100 ${SEEDED}`,
    );
    const found = named(await space.json("explain"));
    expect(found).toContain("weak phase ending");
    expect(found.filter((finding) => !/ending|conversion/.test(finding))).toEqual([]);
    expect(await space.succeed("explain")).toMatch(/^weak is weak in the ending/m);
  },
);

test("an engine that fails in one opening is named with it, among other pairings and after an import", async () => {
  const space = flawedSpace();
  await space.succeed(
    `gauntlet flawed:name=sound flawed:name=twin flawed:afterMoveFrom=34,name=weak --book book.pdn --pairs 90 --max-moves 40 ${SEEDED}`,
  );
  const { findings } = await space.json("explain");
  expect(findings.filter(({ kind }) => kind === "opening")).toMatchObject([
    { engine: "weak", opponent: "sound", subject: "34-30 20-25", pairing: 1 },
  ]);
  expect(findings.filter(({ engine }) => engine !== "weak")).toEqual([]);
  const { games } = await space.json(["games", "--pairing", "1", "--opening", "34-30 20-25"]);
  expect(findings.find(({ kind }) => kind === "opening").games).toEqual(
    games.slice(0, 20).map(({ number }) => number),
  );

  await space.succeed("export --scores --out all.pdn");
  await space.succeed("import all.pdn");
  const [played] = (await space.json("explain 1 --engine weak")).pairings;
  const imported = await space.json("explain 2 --engine weak");
  expect(named(imported)).toContain("weak opening 34-30 20-25");
  const { byColour, byPhase, openings, turningPoints } = played;
  expect(imported.pairings).toMatchObject([{ byColour, byPhase, openings }]);
  expect(imported.pairings[0].turningPoints.map(({ fen }) => fen)).toEqual(
    turningPoints.map(({ fen }) => fen),
  );
});

test("multiplying an engine's scores changes no finding, and no count of won positions", async () => {
  const space = flawedSpace();
  const explained = async (manScore) => {
    await space.succeed(
      `match flawed:name=plain flawed:manScore=${manScore},name=scaled --book ballot --pairs 40 --max-moves 60 ${SEEDED}`,
    );
    const { findings, pairings } = await space.json("explain");
    const [{ engines, byPhase, turningPoints, unconverted }] = pairings;
    const { winning, fellBehind, meanWarningPlies } = engines.second;
    expect([engines.first.manScore, engines.second.manScore]).toEqual([100, manScore]);
    expect(winning).toBeGreaterThan(10);
    const places = [...turningPoints, ...unconverted].map(({ number, ply }) => [number, ply]);
    return { findings, byPhase, winning, fellBehind, meanWarningPlies, places };
  };
  const plain = await explained(100);
  expect(plain.findings).toEqual([]);
  expect(await explained(500)).toEqual(plain);
  expect(await explained(20)).toEqual(plain);
});

test("an engine that is short of time is named, and one that is only quick is not", async () => {
  const space = workspace();
  const rest = `--nodes 5000 --pairs 20 --resign ${SEEDED}`;
  await space.succeed(`match classic classic:tc=0.02,name=hurried --time-margin 600 ${rest}`);
  expect(named(await space.json("explain"))).toContain("hurried time null");
  await space.succeed(`match classic random ${rest}`);
  expect(named(await space.json("explain")).join()).not.toContain("time");
  await space.succeed(`match classic classic:nodes=200,name=shallow ${rest}`);
  expect(named(await space.json("explain")).join()).not.toContain("time");
});

test("equal engines get a finding in at most one run of ten", async () => {
  const space = flawedSpace();
  const runs = 20;
  let alarms = 0;
  for (let seed = 1; seed <= runs; seed++) {
    const book = ["book.pdn", "ballot", "unbalanced"][seed % 3];
    await space.succeed(
      `match classic:noise=30 classic:noise=30,name=twin --nodes 20 --pairs 100 --book ${book} --seed ${seed} --concurrency 1`,
    );
    const { findings, games } = await explainRun({ db: space.db });
    expect(games).toBe(200);
    if (findings.length > 0) alarms++;
  }
  expect(alarms).toBeLessThanOrEqual(runs / 10);
});

test("the savings are those of playing the same games with each rule", async () => {
  const space = workspace();
  // Random moves have no score, without being forced.
  const match = `match classic:randomMoves=2 classic:noise=5 --nodes 200 --pairs 60 ${SEEDED}`;
  const [resign, draw] = ["--resign score=150,moves=2", "--draw score=40,moves=3,after=15"];
  const whole = await space.json(match);
  const results = space.countedGames(1).map(({ result }) => result);
  const [{ adjudication }] = (await space.json(`explain ${resign} ${draw}`)).pairings;
  for (const [name, flags] of Object.entries({ resign, draw, both: `${resign} ${draw}` })) {
    const { run, plies, endings } = await space.json(`${match} ${flags}`);
    const changedResults = space
      .countedGames(run)
      .filter(({ result }, game) => result !== results[game]).length;
    expect(changedResults).toBeGreaterThan(0);
    const games = (endings.resignation ?? 0) + (endings["level-score"] ?? 0);
    expect(adjudication[name]).toMatchObject({ games, plies: whole.plies - plies, changedResults });
  }
});

test.for(VARIANTS)(
  "in %s the turning points are positions of the games, and a suite",
  async (variant) => {
    const space = workspace();
    const report = await space.json(
      `match classic classic:noise=50 --variant ${variant} --book ballot --nodes 100 --pairs 10 ${SEEDED}`,
    );
    const { pairings, problems } = await space.json("explain --out turns.pdn");
    const [{ wins, draws, losses, turningPoints }] = pairings;
    expect(report.pairings).toMatchObject([{ wins, draws, losses }]);
    const games = [];
    for await (const game of readGames({ db: space.db })) games.push(game);
    for (const { number, ply, fen, move, winner } of turningPoints) {
      const game = games[number];
      const { position } = gameOf(game.fen, game.moves.slice(0, ply - 1).join(" "), variant);
      expect([fen, move, winner]).toEqual([
        makeFen(position),
        game.moves[ply - 1],
        game[position.turn],
      ]);
      expect(game.result).toBe(position.turn === "white" ? "2-0" : "0-2");
    }
    expect(problems).toBeGreaterThan(5);
    const { stdout, stderr } = await space.run(
      `problems test classic --file turns.pdn --variant ${variant} --nodes 100 --json`,
    );
    expect([JSON.parse(stdout).problems, messagesIn(stderr)]).toEqual([problems, ""]);
    expect(JSON.parse(stdout).solved).toBeGreaterThan(0);
  },
);

test("many pairings get a line each, and threads find what one finds", async () => {
  const space = workspace();
  await space.succeed(
    `tournament classic material random classic:noise=9 --book ballot --nodes 30 --pairs 15 ${SEEDED}`,
  );
  expect(await space.succeed("explain")).toMatch(
    /^material vs random +\+\d+ =.*damarena explain 1 --engine/ms,
  );
  const [one, three] = await Promise.all(
    [1, 3].map((threads) =>
      withStore(space.db, "read", (store) =>
        explainStored(store, findRun(store), { threads, limit: 4 }),
      ),
    ),
  );
  // Times are summed in another order.
  const rounded = (explanation) =>
    JSON.stringify(
      explanation,
      (key, value) =>
        /seconds|Ms$/.test(key) && value ? Math.round(value * 1e4 + 0.12345) : value,
      1,
    );
  expect(one.games).toBe(180);
  expect(rounded(three)).toBe(rounded(one));
});

test("self-play has figures, but no findings", async () => {
  const space = workspace();
  await space.succeed(`selfplay classic --games 20 --nodes 30 ${SEEDED}`);
  const { comparisons, pairings } = await space.json("explain");
  const { white, black } = pairings[0].byColour;
  expect([comparisons, white.wins + black.losses]).toEqual([
    0,
    space.countedGames().filter(({ result }) => result === "2-0").length,
  ]);
});
