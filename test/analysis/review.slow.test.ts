import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { openTablebase } from "../../src/endgame/build.js";
import { Solver } from "../../src/endgame/solver.js";
import { reviewGames } from "../../src/library/review.js";
import { gameFrom } from "../../src/openings/opening.js";
import { scriptedHub, served, strays } from "../support/engines.js";
import { skipOnWindows } from "../support/system.js";
import { ROOT, until, workspace } from "../support/workspace.js";

/** The Haarlem shot in three forms, one of them against Black, and the coup Philippe. */
const SHOTS = [
  "1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 0-2",
  "1. 33-28 18-22 2. 39-33 22-27 3. 32x21 16x27 4. 31x22 19-23 5. 28x19 17x30 6. 35x24 20x29 0-2",
  '[FEN "B:W31-50:B1-20"] 1... 19-23 2. 33-28 14-19 3. 28-22 17x28 4. 34-29 23x34 5. 32x25 2-0',
  "1. 33-28 18-23 2. 31-27 20-24 3. 37-31 23-29 4. 34x23 17-22 5. 27x18 13x33 6. 38x20 19x26 0-2",
].map((moves) => `[White "Anna"] [Black "Bob"] ${moves}\n\n`);

const LOSING_MOVES = [
  { number: 0, ply: 3, player: "Anna", move: "37-32", mark: "??" },
  { number: 1, ply: 3, player: "Anna", move: "39-33", mark: "??" },
  { number: 2, ply: 3, player: "Bob", move: "14-19", mark: "??" },
  { number: 3, ply: 5, player: "Anna", move: "37-31", mark: "??" },
];

const QUICK = "--judge classic --depth 6";

async function withShots(games = SHOTS) {
  const space = workspace();
  space.write("shots.pdn", games.join(""));
  await space.succeed("import shots.pdn");
  return space;
}

test("the default judge finds the losing move of each known shot, and no other", async () => {
  const space = await withShots();
  const { reviewed, mistakes, players } = await reviewGames({ db: space.db, nodes: 20_000 });
  expect(reviewed).toBe(4);
  expect(mistakes).toMatchObject(LOSING_MOVES);
  for (const { loss, move, better, line } of mistakes) {
    // Each of these shots wins two men.
    expect(Math.round(loss / 100)).toBe(2);
    expect([better === move, line[0], line.length > 1]).toEqual([false, better, true]);
  }
  expect(players).toMatchObject([
    { name: "Bob", games: 4, blunders: 1 },
    { name: "Anna", games: 4, blunders: 3 },
  ]);
  expect(Math.round((players[1].meanLoss * players[1].moves) / 200)).toBe(3);
});

test("an external engine finds them too, in the games that pass a filter", async () => {
  const space = await withShots();
  served(space, "outside", "classic");
  const { mistakes } = await space.json("review --judge outside --depth 6 --result 0-2");
  expect(mistakes).toMatchObject(LOSING_MOVES.filter(({ player }) => player === "Anna"));
});

test("multiplying a judge's scores changes no mark and no loss", async () => {
  const space = await withShots();
  space.write("flawed.mjs", readFileSync(new URL("../support/flawed-engine.js", import.meta.url)));
  space.write("engines/flawed.toml", 'protocol = "module"\nmodule = "../flawed.mjs"\n');
  const reviewed = async (manScore) => {
    const { mistakes, players } = await space.json(
      `review --judge flawed:manScore=${manScore} --depth 1 --concurrency 1`,
    );
    return { mistakes, players };
  };
  const plain = await reviewed(100);
  expect(plain.mistakes.length).toBeGreaterThan(0);
  expect(await reviewed(10)).toEqual(plain);
  expect(await reviewed(700)).toEqual(plain);
});

test("with tables, the marks in endings are exactly the moves that change the result", async () => {
  const space = workspace();
  const fens = ["W:W32,33:B12,18", "B:W37,44:B9,13", "W:W27,38,43:B7", "W:W39:B8,K3"];
  space.write("book.pdn", fens.map((fen) => `[FEN "${fen}"] *\n\n`).join(""));
  await space.succeed(
    "match random classic --depth 1 --book book.pdn --pairs 4 --max-moves 12 --seed 1",
  );
  const { mistakes } = await space.json("review --judge material:tablebase=4 --depth 2");

  const solver = new Solver(await openTablebase(4), { drawRules: true });
  const pointsAfter = (fen, moves) =>
    ["win", "draw", "loss"].indexOf(
      solver.solve(gameFrom(fen, moves, "international"), { nodes: 1e7 }).result,
    );
  const games = space.countedGames().map((game) => ({ ...game, moves: game.moves.split(" ") }));
  const changes = games.flatMap(({ number, fen, moves }) =>
    moves.flatMap((move, ply) => {
      const best = 2 - pointsAfter(fen, moves.slice(0, ply));
      const lost = best - pointsAfter(fen, moves.slice(0, ply + 1));
      return lost === 0 ? [] : [{ number, ply: ply + 1, move, mark: "??", loss: 300 * lost }];
    }),
  );
  expect(changes.length).toBeGreaterThan(3);
  expect(mistakes).toMatchObject(changes);
  for (const { number, ply, better } of mistakes) {
    const { fen, moves } = games[number];
    const before = moves.slice(0, ply - 1);
    expect(pointsAfter(fen, [...before, better])).toBe(2 - pointsAfter(fen, before));
  }
});

test("a review that is stopped, and then killed, ends as an unbroken one on one core", async (context) => {
  skipOnWindows(context, "signals");
  const space = workspace();
  await space.succeed("match classic material --nodes 100 --pairs 12 --max-moves 30 --seed 1");
  await space.succeed("db backup whole.sqlite");
  // The review must last long enough for two signals.
  const command = "review --judge classic --nodes 50000";
  const stored = () => space.query("SELECT count(*) AS count FROM reviews")[0].count;
  const stopped = async (signal) => {
    const before = stored();
    const { child, done } = space.start(`${command} --concurrency 3`);
    await until(() => stored() > before);
    child.kill(signal);
    return done;
  };
  expect(await stopped("SIGINT")).toMatchObject({
    status: 130,
    stderr: expect.stringContaining(`Stopped with ${stored()} of 24 games reviewed`),
  });
  await stopped("SIGKILL");

  const left = 24 - stored();
  expect(left).toBeGreaterThan(0);
  const whole = await space.json(`${command} --concurrency 1 --db whole.sqlite`);
  expect(await space.json(command)).toEqual({ ...whole, reviewed: 24, added: left });
  // The book is nobody's choice.
  const [{ plies }] = space.query("SELECT min(opening_plies) AS plies FROM games");
  const [{ moves }] = space.query("SELECT moves FROM reviews");
  expect(plies).toBeGreaterThan(0);
  expect(JSON.parse(moves).slice(0, plies)).toEqual(Array(plies).fill(null));
});

test("the export has the review last asked for, and an import reads it back", async () => {
  const space = await withShots();
  const plain = await space.succeed("export");
  await space.succeed(`review ${QUICK}`);
  await space.succeed("review --judge material --depth 7");
  expect(await space.succeed("export")).toContain("{Reviewed by material at depth=7.");
  expect(await space.json(`review ${QUICK}`)).toMatchObject({ reviewed: 4, added: 0 });

  const pdn = await space.succeed("export");
  expect(pdn).toContain("{Reviewed by classic at depth=6.");
  expect(pdn).toMatch(
    /2\. 37-32\?\?\s\{Blunder: from \S+ to -[12]\.\d\d\. (\S+) was better\.\}\s\(2\. \1 /,
  );
  expect(pdn).toMatch(/14-19\?\?\s\{Blunder: from \S+ to \+[12].*\}\s\(2\.\.\. /);
  expect(await space.succeed("export --without-reviews")).toBe(plain);

  const other = await withShots([pdn]);
  expect(await other.succeed("export")).toBe(pdn);
  await other.succeed(`review ${QUICK}`);
  expect(await other.succeed("export")).toBe(pdn);
});

test("a database of the release takes reviews, which follow their games in a merge and a deletion", async () => {
  const space = workspace();
  const sample = join(ROOT, "test/data/formats/0.1.0/results/damarena.sqlite.gz");
  space.write("old.sqlite", gunzipSync(readFileSync(sample)));
  // This one has the same runs without reviews, under other numbers.
  const other = await withShots();
  await other.succeed(["db", "merge", space.path("old.sqlite")]);

  const review = "review match club --judge classic --depth 2";
  const report = await space.json(`${review} --db old.sqlite`);
  expect(report.reviewed).toBeGreaterThan(4);
  for (let times = 0; times < 2; times++)
    await other.succeed(["db", "merge", space.path("old.sqlite")]);
  expect(await other.json(review)).toMatchObject({ added: 0, players: report.players });
  expect(other.query("SELECT * FROM reviews")).toHaveLength(report.reviewed);

  await other.succeed("runs delete match club");
  expect(other.query("SELECT * FROM reviews")).toEqual([]);
});

test("each variant of an import is judged by its own rules", async () => {
  // In Frisian, men also capture along a file.
  const frisian = '[GameType "40"] [FEN "W:W38,46:B5,23"] 1. 38-33 23x43 0-2\n';
  const space = await withShots([SHOTS[0], frisian]);
  const { mistakes } = await space.json(`review ${QUICK}`);
  expect(mistakes).toMatchObject([{ move: "37-32" }, { number: 1, move: "38-33" }]);
});

test("a judge without scores is refused, a crash names its game, and neither stores anything", async () => {
  const space = await withShots();
  expect(await space.refusal("review --judge random")).toContain("random gives no scores");
  scriptedHub(space, { on: { 2: "crash" } });
  const { status, stderr } = await space.run("review --judge mine --concurrency 2");
  expect(status).toBe(1);
  expect(stderr).toMatch(/"mine": in game \d of pairing 0 in run 1, on [WB]:W.*assertion failed/);
  expect([space.query("SELECT * FROM reviews"), strays(space)]).toEqual([[], []]);
});
