import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openTables } from "../../src/endgame/build.js";
import { Solver } from "../../src/endgame/solver.js";
import { endingByTables } from "../../src/game/adjudication.js";
import { Game, parseFen, runMatch } from "../../src/index.js";
import { seededRandom, states } from "../support/arbitrary.js";
import { sharedFile } from "../support/data.js";
import { gameOf } from "../support/games.js";
import * as reference from "../support/reference-rules.js";
import { workspace } from "../support/workspace.js";

const theory = new Solver(await openTables(4, false));
const rules = new Solver(await openTables(4, true));
const endings = states("international", { fewest: 2, most: 4, kings: 4 }).filter(
  ({ pieces }) => new Set([...pieces.values()].map(({ colour }) => colour)).size === 2,
);

/** What a position is worth, given what each of its moves leads to. */
function bestOf(replies) {
  const losses = replies.filter((plies) => plies % 2 === 0);
  if (losses.length > 0) return 1 + Math.min(...losses);
  return replies.includes("draw") ? "draw" : 1 + Math.max(-1, ...replies);
}

test("each entry agrees with the best of its successors under the plain rules", () => {
  const entryOf = (state) => theory.lookUp(gameOf(reference.fenOf(state)));
  let longest = 0;
  const agrees = (state) => {
    const entry = entryOf(state);
    expect(entry).toBe(
      bestOf(reference.legalMoves(state).map((move) => entryOf(reference.play(state, move)))),
    );
    if (entry !== "draw") longest = Math.max(longest, entry);
  };
  fc.assert(fc.property(endings, agrees), { seed: 20, numRuns: 6000 });
  expect(longest).toBeGreaterThan(25);
});

test("so does each entry under the draw rules, whose limits are counted as in a game", () => {
  let spoiled = 0;
  const agrees = (state) => {
    const game = gameOf(reference.fenOf(state));
    const entry = rules.lookUp(game);
    expect(entry).toBe(
      bestOf(game.position.legalMoves().map((move) => rules.lookUp(game.after(move)))),
    );
    if (entry === "draw" && theory.lookUp(game) !== "draw") spoiled++;
    if (entry === "draw") return;
    const { line } = rules.solve(game, { nodes: 1e6 });
    expect([line.length, game.after(...line).outcome().reason]).toEqual([entry, "no-moves"]);
  };
  fc.assert(fc.property(endings, agrees), { seed: 21, numRuns: 6000 });
  expect(spoiled).toBeGreaterThan(0);
});

test("the published endgames have their published lengths", async (context) => {
  const published = JSON.parse(
    readFileSync(sharedFile(context, "pdn/problems/endgames.json"), "utf8"),
  );
  const solved = published.map(({ fen }) => theory.solve(gameOf(fen), { nodes: 1000 }));
  expect(solved.map(({ result, line }) => [result, line.length])).toEqual(
    published.map(({ winInPlies }) => ["win", winInPlies]),
  );
});

test("every combination that is known to win is proved, with a line that wins", (context) => {
  const all = JSON.parse(
    readFileSync(sharedFile(context, "pdn/problems/combinations.json"), "utf8"),
  );
  const known = all.filter(({ winProved }) => winProved);
  const winners = known.map(
    ({ fen }) =>
      gameOf(fen)
        .after(...rules.solve(gameOf(fen), { nodes: 3e6 }).line)
        .outcome()?.winner,
  );
  expect(winners).toEqual(known.map(() => "white"));
});

test("a proof without any tables never contradicts them", async () => {
  const bare = new Solver(await openTables(0));
  const seen = new Set();
  const agrees = (state) => {
    const game = gameOf(reference.fenOf(state));
    const result = bare.judge(game, { nodes: 20_000 });
    seen.add(result);
    expect(["unknown", rules.judge(game, { nodes: 1e6 })]).toContain(result);
  };
  fc.assert(fc.property(endings, agrees), { seed: 22, numRuns: 400 });
  expect(seen).toEqual(new Set(["win", "draw", "loss", "unknown"]));
});

test("a win that the 5-move rule would spoil is a draw, and is adjudicated as one", () => {
  const spoiled = fc
    .sample(states("international", { fewest: 3, most: 3, kings: 7 }), {
      seed: 23,
      numRuns: 20_000,
    })
    .map((state) => gameOf(reference.fenOf(state)))
    .filter((game) => game.position.kings > 0 && theory.lookUp(game) > 10)
    .filter((game) =>
      /W[^:]*K.*B.*K/.test(reference.fenOf({ turn: "black", pieces: piecesOf(game) })),
    );
  expect(spoiled.length).toBeGreaterThan(0);
  expect(spoiled.map((game) => endingByTables(rules, game))).toEqual(
    spoiled.map(() => ({ winner: null, reason: "tablebase" })),
  );
});

function piecesOf({ position }) {
  const squares = Array.from({ length: 50 }, (_, index) => index + 1);
  return new Map(
    squares.flatMap((square) =>
      position.pieceAt(square) ? [[square, position.pieceAt(square)]] : [],
    ),
  );
}

test("a win that the 25-move rule leaves no time for is not proved", () => {
  const random = seededRandom(24);
  const quietMoves = (game) =>
    game.position.legalMoves().filter((move) => {
      const next = game.after(move);
      const byKing = game.position.pieceAt(move.from).king;
      return (
        byKing && next.outcome() === null && next.position.legalMoves()[0].captures.length === 0
      );
    });
  let spoiled = 0;
  for (let attempt = 0; attempt < 400; attempt++) {
    // With two pieces each, only the 25-move rule applies.
    const game = gameOf("W:WK47,K48:BK3,15");
    for (let moves; game.moves.length < 49 && (moves = quietMoves(game)).length > 0;)
      game.play(moves[Math.floor(random() * moves.length)]);
    const withTime = new Game(game.position);
    if (game.moves.length < 49 || rules.lookUp(withTime) === "draw") continue;
    const { result, line } = rules.solve(game, { nodes: 1e5 });
    if (result === "draw") spoiled++;
    expect(result === "draw" || game.after(...line).outcome().reason === "no-moves").toBe(true);
    expect(endingByTables(rules, game)).toBeUndefined();
  }
  expect(spoiled).toBeGreaterThan(0);
});

test("a run adjudicates by the tables, and an engine that looks them up converts a win", async () => {
  const space = workspace();
  const book = space.write("book.fen", "W:W23:B5,6");
  const options = {
    first: "classic:tablebase=3",
    second: "classic:tablebase=3,name=twin",
    nodes: 1,
    pairs: 1,
    book,
    db: space.db,
  };
  expect(await runMatch({ ...options, tablebase: 3 })).toMatchObject({
    plies: 2,
    endings: { tablebase: 2 },
  });
  const expected = rules.lookUp(new Game(parseFen("W:W23:B5,6")));
  expect(await runMatch(options)).toMatchObject({
    plies: 2 * expected,
    endings: { "no-moves": 2 },
  });
  await expect(runMatch({ ...options, tablebase: 3, variant: "killer" })).rejects.toThrow(
    "are for international, not killer",
  );
});

test("a damaged table is named and never probed, and a build replaces only what it must", async () => {
  const space = workspace();
  const run = (command) => space.run(command, { prefix: "export DAMARENA_CACHE=cache" });
  const probe = "tablebase probe --fen W:W32,33:B18 --json";
  expect(JSON.parse((await run(probe)).stdout)).toMatchObject({
    result: "win",
    plies: 3,
    line: ["32-28", "18-22", "28x17"],
  });

  const file = (name) => space.path(`cache/tables/rules/${name}.damt`);
  writeFileSync(file("KM-K"), readFileSync(file("KM-K")).fill(7, 5000, 5001));
  expect(await run(probe)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("KM-K.damt: the table is damaged"),
  });
  truncateSync(file("K-M"), 100);
  expect((await run(probe)).stderr).toContain("K-M.damt: the table is not of the right length");
  rmSync(file("MM-M"));
  expect(JSON.parse((await run("tablebase build --pieces 3 --json")).stdout).built).toBe(3);
  expect((await run(probe)).status).toBe(0);
});

test("solve says unknown without a proof, and probe refuses what it does not hold", async () => {
  const space = workspace();
  expect(await space.json("solve --fen W:W31-50:B1-10 --nodes 2000")).toMatchObject({
    result: "unknown",
    plies: null,
    line: [],
  });
  expect(await space.json("solve --fen W:W7:B20 --variant breakthrough")).toMatchObject({
    result: "win",
    plies: 1,
  });
  expect(await space.refusal("tablebase probe --fen W:W31-33:B1-3")).toContain(
    "6 pieces, and the tables go up to 5",
  );
  expect(await space.refusal("tablebase probe --fen W:W31-33:B1-2")).toContain(
    "tablebase build --pieces 5",
  );
});
