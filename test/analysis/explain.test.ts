import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { findingsIn } from "../../src/analysis/explain/findings.js";
import { GameTrace } from "../../src/analysis/explain/game-trace.js";
import { OpeningTree } from "../../src/analysis/explain/opening-tree.js";
import { PairCounts } from "../../src/analysis/explain/pair-facts.js";
import { packSearches } from "../../src/game/searches.js";
import { explainRun, Game, makeFen, makeMoveText, parseFen } from "../../src/index.js";
import { drawBelow } from "../../src/openings/seeds.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { signFlipTest, testsThatCount } from "../../src/stats/comparisons.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { workspace } from "../support/workspace.js";

const STARTS = [
  "W:W31-50:B1-20",
  "B:WK3,28,33,K47:B5,14,19,K26,29,31,42",
  "W:WK47:B5,14,19,29,31,42",
];

test.for(VARIANTS)("a trace of %s agrees with the rules, ply by ply", (variant) => {
  const trace = new GameTrace();
  for (let seed = 0; seed < 30; seed++) {
    const start = parseFen(STARTS[variant === "breakthrough" ? 0 : seed % 3], variant);
    const game = new Game(start);
    const [moves, plies, searches, choices] = [[], [], [], []];
    for (let ply = 0; game.outcome() === null && ply < 150; ply++) {
      const { position } = game;
      const legal = position.legalMoves();
      const move = legal[drawBelow(legal.length, seed, ply)];
      const score = ply % 7 === 0 ? undefined : (-3) ** (ply % 30);
      const search = {
        score,
        depth: ply % 5 === 0 ? undefined : ply,
        nodes: 7 ** (ply % 20),
        timeMs: ply * 1000.5,
      };
      moves.push(makeMoveText(position, move));
      plies.push([position.turn, position.pieces, legal.length === 1, move.captures.length > 0]);
      searches.push(search);
      if (legal.length > 1) choices.push([ply, score ?? NaN, search.depth ?? NaN, search.timeMs]);
      game.play(move);
    }
    trace.read({
      variant,
      fen: makeFen(start),
      moves: moves.join(" "),
      openingPlies: 0,
      searches: packSearches(searches),
    });
    expect(
      Array.from({ length: trace.plies }, (_, at) => [
        trace.mover(at),
        trace.pieces(at),
        trace.isForced(at),
        trace.isCapture(at),
      ]),
    ).toEqual(plies);
    expect(
      Array.from({ length: trace.choices }, (_, at) => [
        trace.plyOf(at),
        trace.score(at),
        trace.depth(at),
        trace.timeMs(at),
      ]),
    ).toEqual(choices);
  }
});

test("the sign-flip test counts the ways to flip, and small tests do not count against the rest", () => {
  expect(signFlipTest([0, 0, 50, 10, 0])).toEqual({ p: 2 / 1024, least: 2 / 1024 });
  // Of the eight sums of ±1 ±2 ±2, four are at least 3 from 0.
  expect(signFlipTest([0, 1, 0, 0, 2]).p).toBe(4 / 8);
  // Exactly, 220 heads or tails of 400 have a chance of 0.0510.
  expect(signFlipTest([0, 180, 0, 220, 0]).p).toBeCloseTo(0.051, 3);
  expect(testsThatCount([0.001, 0.001, 0.001, 0.02, 0.5, 0.5], 0.05)).toBe(3);
});

/** Pairs in which the first engine wins a game with this chance. With `twins` it gets the same result in both. */
function simulated(seed, { wins, twins }) {
  const [counts, openings] = [new PairCounts(), new OpeningTree()];
  for (let pair = 0; pair < 400; pair++) {
    const games = [0, 1].map((game) => {
      const draw = (below, what) => drawBelow(below, seed, pair, twins ? 0 : game, what);
      const net = draw(100, 0) < wins ? 1 : -1;
      const stage = ["opening", "middlegame", "ending"][draw(3, 1)];
      return {
        net,
        stage,
        setbacks: { opening: 0, middlegame: 0, ending: 0, [stage]: net },
        firstIsWhite: game === 0,
        onTime: false,
        heldWin: { first: net > 0, second: net < 0 },
      };
    });
    counts.add(games);
    openings.add(` ${pair % 5} ${pair % 20}`, games);
  }
  return {
    number: 0,
    first: "A",
    second: "B",
    pairs: counts.pairs,
    ...openings.summary(),
    scalesKnown: true,
  };
}

test.for([
  { wins: 50, twins: true, pairings: 1 },
  { wins: 50, twins: false, pairings: 3 },
  { wins: 20, twins: false, pairings: 1 },
])("neither dependent games, many pairings nor an even lead make findings: %o", (model) => {
  const runs = Array.from({ length: 60 }, (_, run) =>
    findingsIn(
      Array.from({ length: model.pairings }, (__, pairing) => simulated(10 * run + pairing, model)),
    ),
  );
  expect(runs.filter(({ findings }) => findings.length > 0).length).toBeLessThanOrEqual(6);
});

/** Findings on 50 pairs in each opening. `pairOf` gives the first engine's results, with White and then Black. */
function findingsOn(openingCount, pairOf) {
  const [counts, openings] = [new PairCounts(), new OpeningTree()];
  for (let opening = 0; opening < openingCount; opening++) {
    for (let pair = 0; pair < 50; pair++) {
      const { nets, phase = "middlegame", isMirrored } = pairOf(opening, pair);
      const games = nets.map((net, game) => ({
        net,
        stage: net === 0 ? undefined : phase,
        setbacks: { opening: 0, middlegame: 0, ending: 0, [phase]: net },
        firstIsWhite: game === 0,
        onTime: false,
        heldWin: { first: net > 0, second: net < 0 },
      }));
      counts.add(games);
      openings.add(` ${opening}`, games, isMirrored);
    }
  }
  const evidence = { number: 0, first: "A", second: "B", pairs: counts.pairs, scalesKnown: true };
  const { findings } = findingsIn([{ ...evidence, ...openings.summary() }]);
  return findings.map(({ engine, kind, subject }) => `${engine} ${kind} ${subject}`);
}

/** A is weaker everywhere: it loses four pairs of five, in any phase. */
const weaker = (pair) => ({
  nets: pair % 5 === 0 ? [1, 0] : [0, -1],
  phase: ["opening", "middlegame", "ending"][pair % 3],
});

test.for([
  ["favours White", (_, pair) => weaker(pair)],
  [
    "is won for White in most openings",
    (opening, pair) => (opening < 2 ? weaker(pair) : { nets: [1, -1], phase: "opening" }),
  ],
  [
    "is a dead draw in most openings",
    (opening, pair) => (opening < 2 ? weaker(pair) : { nets: [0, 0] }),
  ],
])("a book that %s gives no finding about the weaker engine", ([, pairOf]) => {
  expect(findingsOn(10, pairOf)).toEqual([]);
});

test("an opening is a finding if the engines play the same moves in all the others", () => {
  const mirrored = { nets: [0, 0], isMirrored: true };
  expect(findingsOn(10, (opening, pair) => (opening === 0 ? weaker(pair) : mirrored))).toEqual([
    "A opening 0",
  ]);
});

/** An opening shot: after 2. 37-32, Black wins two men with 23-29. */
const SHOT = "32-28 18-23 37-32 23-29 34x23 17-22 28x17 19x26 41-37 11x22 37-31".split(" ");

function scoredPdn(scores, result, line = SHOT) {
  const moves = line.map((move, ply) =>
    scores[ply] === undefined ? move : `${move} {[%eval ${scores[ply]}]}`,
  );
  const closing = result === "1-1" ? "{Draw: repetition}" : "{Black wins: resignation}";
  return `[White "W"] [Black "B"] [Result "${result}"] ${moves.join(" ")} ${closing} *\n\n`;
}

test("a turning point has the winner's move, the loser's fall, and the plies between", async () => {
  const space = workspace();
  const none = undefined;
  space.write(
    "a.pdn",
    scoredPdn([0.1, 0, 0.2, 2, none, 2.1, none, none, -1.9, none, -2], "0-2") +
      scoredPdn([2, 0, 2.5, 0, none, 0, none, none, 2.1, none, 0], "1-1"),
  );
  await space.succeed("import a.pdn");
  const [pairing] = (await explainRun({ db: space.db })).pairings;
  expect(pairing).toMatchObject({
    first: "W",
    byColour: { white: { wins: 0, draws: 1, losses: 1 }, black: { wins: 0, draws: 0, losses: 0 } },
    byPhase: { opening: { wins: 0, losses: 1 } },
    turningPoints: [
      {
        number: 0,
        ply: 4,
        move: "23-29",
        winner: "B",
        before: 20,
        after: -190,
        fellAtPly: 9,
        warningPlies: 5,
      },
    ],
    unconverted: [{ number: 1, ply: 3, engine: "W", score: 250, outcome: "drawn" }],
    engines: { first: { winning: 1, unconverted: 1, meanWarningPlies: 5 } },
  });
  expect(pairing.engines.first.byScore.slice(3, 6)).toEqual([
    { from: -29, to: 29, moves: 3, result: 1 / 6 },
    { from: 30, to: 99, moves: 0, result: null },
    { from: 100, to: 299, moves: 3, result: 0.5 },
  ]);
  expect(await space.succeed("explain")).toMatch(/ 0 +2\.\.\. 23-29 +W +\+0\.20 to -1\.90 +5\n/);
});

test.for([
  [[2, 0, 2.1], 2],
  [[2, 0, 0, 2.1], 8],
])("the winner's scores %j show the win from ply %i", async ([scores, ply]) => {
  const space = workspace();
  const quiet = "32-28 20-25 37-32 14-20 41-37 10-14 46-41 5-10".split(" ");
  const blacks = scores.flatMap((score) => [undefined, score]);
  space.write("a.pdn", scoredPdn(blacks, "0-2", quiet));
  await space.succeed("import a.pdn");
  const [{ byPhase, turningPoints }] = (await explainRun({ db: space.db })).pairings;
  expect(byPhase.book.losses).toBe(Number(ply === 2));
  expect(turningPoints.map((point) => point.ply)).toEqual(ply === 2 ? [] : [ply]);
});

test("without scores material shows the turn, and games without a result or a turn are coped with", async () => {
  const space = workspace();
  space.write(
    "a.pdn",
    `[White "W"] [Black "B"] ${SHOT.join(" ")} 0-2\n\n[White "B"] [Black "W"] 2-0\n\n[White "C"] 32-28 *`,
  );
  await space.succeed("import a.pdn");
  const { games, pairings } = await explainRun({ db: space.db, out: space.path("turns.pdn") });
  expect(games).toBe(2);
  expect(pairings).toMatchObject([
    {
      byPhase: { opening: { losses: 1 }, unknown: { losses: 1 } },
      turningPoints: [{ ply: 4, move: "23-29", judgedBy: "material", before: 0, after: -100 }],
    },
  ]);
  expect(space.read("turns.pdn")).toMatch(/\[FEN "B:.*\]\s+1\.\.\. 23-29 \*/);
  expect(await space.succeed("explain")).toMatch(/Nothing stands out from chance.*no scores/s);
  expect(await space.refusal("explain --engine X")).toContain('unknown player "X"');
  expect(await space.refusal("explain --engine W --opponent C")).toContain(
    "no finished game between W and C",
  );
  expect(await space.refusal(`explain --out ${space.db}`)).toContain("database");
});

test.for([
  ["time-forfeit", "time", "B runs out of time: it lost 20 games on time, and A 0."],
  [
    "crash",
    "forfeits",
    "B forfeits games: it lost 20 games by a crash, a hang or a bad move, and A 0.",
  ],
])(
  "forfeits by %s are a finding of their own, and no turning points",
  async ([reason, kind, text]) => {
    const space = workspace();
    const executor = stagedExecutor(1, (game) =>
      played(game, game.number % 4 < 2 ? { winner: 0, reason } : {}),
    );
    await stagedRun(space.db, { pairs: 20, maxFaultRate: 100 }, executor);
    const { findings, pairings, file } = await explainRun({
      db: space.db,
      out: space.path("none.pdn"),
    });
    expect(findings).toMatchObject([{ kind, engine: "B", text }]);
    expect(findings[0].games).toEqual([...Array(40).keys()].filter((number) => number % 4 < 2));
    expect(pairings).toMatchObject([
      { byPhase: { forfeit: { wins: 20, losses: 0 } }, turningPoints: [] },
    ]);
    expect([file, existsSync(space.path("none.pdn"))]).toEqual([null, false]);
  },
);
