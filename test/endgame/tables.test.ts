import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openTablebase } from "../../src/endgame/build.js";
import { materialsUpTo } from "../../src/endgame/material.js";
import { Solver } from "../../src/endgame/solver.js";
import { endingByTables } from "../../src/game/adjudication.js";
import { Game, parseFen, runMatch } from "../../src/index.js";
import { seededRandom, states } from "../support/arbitrary.js";
import { sharedFile } from "../support/data.js";
import { gameOf } from "../support/games.js";
import * as reference from "../support/reference-rules.js";
import { workspace } from "../support/workspace.js";

const tables = await openTablebase(4);
const theory = new Solver(tables, { drawRules: false });
const rules = new Solver(tables);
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

test("no win is longer than a fresh 5- or 16-move limit allows, and each line wins in a real game", () => {
  const longest = (names) => {
    const parts = materialsUpTo(4)
      .filter(({ name }) => names.includes(name))
      .flatMap((material) => material.slices);
    return (
      Math.max(
        ...parts.map(({ id }) =>
          tables.entries.get(id).reduce((most, entry) => Math.max(most, entry)),
        ),
      ) - 1
    );
  };
  expect(longest(["K-K", "KK-K", "KM-K"])).toBeLessThanOrEqual(10);
  expect(longest(["KKK-K", "KKM-K", "KMM-K"])).toBeLessThanOrEqual(32);

  const wins = (state) => {
    const game = gameOf(reference.fenOf(state));
    const plies = theory.lookUp(game);
    fc.pre(plies !== "draw");
    const { line } = rules.solve(game, { nodes: 1e6 });
    expect([line.length, game.after(...line).outcome().reason]).toEqual([plies, "no-moves"]);
  };
  fc.assert(fc.property(endings, wins), { seed: 21, numRuns: 1500 });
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
  const bare = new Solver(await openTablebase(0));
  const seen = new Set();
  const agrees = (state) => {
    const game = gameOf(reference.fenOf(state));
    const result = bare.judge(game, { nodes: 20_000 });
    seen.add(result);
    expect(["unknown", rules.judge(game, { nodes: 1e6 })]).toContain(result);
  };
  fc.assert(fc.property(endings, agrees), { seed: 22, numRuns: 400 });
  expect(seen).toEqual(new Set(["win", "loss", "unknown"]));
  expect(bare.judge(gameOf("W:WK47:BK4"), { nodes: 5e6 })).toBe("draw");
});

test.for([
  [5, "W:WK47,K48:BK3"],
  [16, "W:WK47,K48,K49:BK3"],
  [25, "W:WK47,K48:BK3,15"],
])(
  "a win that the %i-move rule leaves no time for is neither proved nor adjudicated",
  ([moves, fen]) => {
    const random = seededRandom(24);
    const onward = (game) =>
      game.position
        .legalMoves()
        .filter((move) => move.captures.length === 0 && game.position.pieceAt(move.from).king)
        .map((move) => game.after(move))
        .filter(
          (next) => next.outcome() === null && next.position.legalMoves()[0].captures.length === 0,
        );
    const wander = (game) => {
      const choices = game.moves.length < 2 * moves - 3 ? onward(game) : [];
      return choices.length === 0 ? game : wander(choices[Math.floor(random() * choices.length)]);
    };
    // With one ply left, a win that needs a quiet move of a king is gone.
    const late = Array.from({ length: moves === 5 ? 600 : 40 }, () => wander(gameOf(fen)))
      .flatMap(onward)
      .flatMap(onward);
    const spoiled = late.filter(
      (game) =>
        game.moves.length === 2 * moves - 1 &&
        game.position.turn === "black" &&
        theory.lookUp(game) % 2 === 0,
    );
    const escapes = spoiled.filter((game) =>
      game.position.legalMoves().some((move) => game.after(move).outcome()?.winner === null),
    );

    expect(escapes.length).toBeGreaterThan(0);
    expect(new Set(escapes.map((game) => rules.judge(game, { nodes: 1e5 })))).toEqual(
      new Set(["draw"]),
    );
    expect(escapes.filter((game) => endingByTables(rules, game)?.winner)).toEqual([]);
    expect(
      new Set(escapes.map((game) => endingByTables(rules, new Game(game.position)).winner)),
    ).toEqual(new Set(["white"]));
  },
);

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
