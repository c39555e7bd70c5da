import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { Game, makeMoveText, parseFen } from "../../src/index.js";
import { makeLineText } from "../../src/notation/move-text.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { states } from "../support/arbitrary.js";
import { gameOf } from "../support/games.js";
import { localEngine } from "../support/local-engine.js";
import * as reference from "../support/reference-rules.js";

const classic = localEngine("classic");
const resources = await loadResources([classic.player], classic.assets);

function engine(spec = "classic", seed = 1, stopRequested?) {
  const { player } = localEngine(spec);
  const started = new BuiltinEngine(player, resources, stopRequested);
  started.newGame({ limit: {}, seed });
  return started;
}

function selfPlay(player, plies = 40) {
  const game = new Game();
  while (game.moves.length < plies && game.outcome() === null)
    game.play(player.think(game, { nodes: 500 }).move);
  return makeLineText(game.start, game.moves).join(" ");
}

test("it plays the shot that wins two men after 1. 33-28 18-22 2. 39-33", () => {
  const game = gameOf("W:W31-50:B1-20", "33-28 18-22 39-33");
  const { move, score } = engine("material:noise=0").think(game, { depth: 18 });
  expect(makeMoveText(game.position, move)).toBe("22-27");
  expect(score).toBeGreaterThan(150);
});

/** Whether the side to move can leave the other without a move within so many plies, by plain minimax. */
function winsWithin(state, plies) {
  const loses = (next) =>
    reference.legalMoves(next).every((reply) => winsWithin(reference.play(next, reply), plies - 2));
  return (
    plies >= 1 && reference.legalMoves(state).some((move) => loses(reference.play(state, move)))
  );
}

test("without its shortcuts it finds each short forced win at its true length", () => {
  const exact = engine("classic:reduceDepth=101,pruneDepth=101");
  let wins = 0;
  const finds = (state) => {
    const plies = [1, 3, 5].find((most) => winsWithin(state, most));
    if (plies === undefined) return;
    exact.newGame({ limit: {}, seed: 0 });
    expect(exact.analyse(gameOf(reference.fenOf(state)), { depth: 6 }).score).toBe(10_000 - plies);
    if (plies >= 3) wins++;
  };
  fc.assert(fc.property(states("international", { fewest: 3, most: 6, kings: 0 }), finds), {
    seed: 8,
    numRuns: 400,
  });
  expect(wins).toBeGreaterThan(15);
});

const SHORTCUTS = [
  "razorMargin=40",
  "futileFirstMargin=5",
  "futileMoveMargin=4",
  "pruneLowMargin=5",
  "reduceWorse=150",
  "reduceRoot=100,reduceGrowth=40",
];

test.for(SHORTCUTS)("%s makes the search smaller", (options) => {
  const nodesOf = (spec) =>
    new Game().position.legalMoves().reduce((nodes, move) => {
      const game = new Game();
      game.play(move);
      return nodes + engine(spec).analyse(game, { depth: 9 }).nodes;
    }, 0);
  const without = options.replace(/=\d+/, "=0");
  expect(nodesOf(`classic:${options}`)).toBeLessThan(nodesOf(`classic:${without}`));
});

const DECIDED_BY_BLOCKING = ["international", "killer", "frisian"];

test.for(DECIDED_BY_BLOCKING)(
  "with all its shortcuts, a win that it announces in %s is real",
  (variant) => {
    const selective = engine(`classic:${SHORTCUTS.join(",")},extendCaptures=true,lateMoves=1`);
    let announced = 0;
    const isHonest = (state) => {
      selective.newGame({ limit: {}, seed: 0 });
      const { score } = selective.analyse(new Game(parseFen(reference.fenOf(state), variant)), {
        depth: 7,
      });
      const plies = 10_000 - Math.abs(score);
      if (plies < 2 || plies > 6) return;
      announced++;
      const replies = reference.legalMoves(state).map((move) => reference.play(state, move));
      const isReal =
        score > 0 ? winsWithin(state, plies) : replies.every((next) => winsWithin(next, plies - 1));
      expect(isReal).toBe(true);
    };
    fc.assert(fc.property(states(variant, { fewest: 3, most: 8, kings: 0 }), isHonest), {
      seed: 10,
      numRuns: 600,
    });
    expect(announced).toBeGreaterThan(30);
  },
);

test.for(VARIANTS)("its lines are legal from any %s position", (variant) => {
  const player = engine();
  const legal = (state) => {
    const game = new Game(parseFen(reference.fenOf(state), variant));
    const { line } = player.analyse(game, { nodes: 2000 });
    expect(line.length > 0).toBe(game.position.legalMoves().length > 0);
    expect(() => makeLineText(game.start, line)).not.toThrow();
  };
  fc.assert(fc.property(states(variant), legal), { seed: 9, numRuns: 200 });
});

test("a node limit is met exactly, and a depth limit too", () => {
  expect(engine().think(new Game(), { nodes: 12_345 }).nodes).toBe(12_345);
  expect(engine().think(new Game(), { depth: 7 }).depth).toBe(7);
});

test.for([{ nodes: 1 }, { moveMs: 0 }, { clock: { remainingMs: 0, incrementMs: 0 } }])(
  "it has a move even under %j",
  (limit) => {
    const game = new Game();
    expect(game.position.legalMoves()).toContainEqual(engine().think(game, limit).move);
  },
);

test("with unsettledTime it thinks longer over some moves, and never less", () => {
  // Time passes only when the search looks at the clock, so both searches repeat.
  let ms = 0;
  const now = vi.spyOn(performance, "now").mockImplementation(() => ms++);
  onTestFinished(() => now.mockRestore());
  const clock = { remainingMs: 1000, incrementMs: 0 };
  const nodesOf = (spec, game) => engine(spec).think(game, { clock }).nodes;
  const gains = new Game().position.legalMoves().map((move) => {
    const game = new Game();
    game.play(move);
    return nodesOf("classic:unsettledTime=100", game) - nodesOf("classic", game);
  });
  expect(Math.min(...gains)).toBe(0);
  expect(Math.max(...gains)).toBeGreaterThan(0);
});

test("with effortTime it thinks less over a move that wins material", () => {
  let ms = 0;
  const now = vi.spyOn(performance, "now").mockImplementation(() => ms++);
  onTestFinished(() => now.mockRestore());
  const clock = { remainingMs: 5000, incrementMs: 0 };
  const nodesOf = (spec) =>
    engine(spec).think(gameOf("W:W31-50:B1-20", "33-28 18-22 39-33"), { clock }).nodes;
  expect(nodesOf("classic:effortTime=190")).toBeLessThan(nodesOf("classic"));
});

test("it stops when asked, with no limit at all", () => {
  let polls = 0;
  expect(engine("classic", 1, () => ++polls > 5).think(new Game(), {}).nodes).toBeLessThan(20_000);
});

test("a forced move is played without a search, but analysed with one", () => {
  const game = gameOf("W:W22,45:B5,28");
  expect(engine().think(game, { depth: 5 })).toEqual({
    move: { from: 22, to: 33, captures: [28] },
  });
  expect(engine().analyse(game, { depth: 5 }).depth).toBe(5);
});

test.for(["classic", "material", "random"])(
  "%s repeats its game with the seed, whatever it played before",
  (spec) => {
    const used = engine(spec, 99);
    selfPlay(used);
    used.newGame({ limit: {}, seed: 1 });
    expect(selfPlay(used)).toBe(selfPlay(engine(spec, 1)));
  },
);

test.for(["material", "random"])("%s plays another game with another seed", (spec) => {
  expect(selfPlay(engine(spec, 2))).not.toBe(selfPlay(engine(spec, 1)));
});

test("the losing side takes a repetition that the game's history offers", () => {
  const game = gameOf("W:WK47,35,45,50:BK4,6", "47-42 4-9 42-47 9-4 47-42 4-9 42-47");
  const { move, score } = engine("material:noise=0").think(game, { depth: 4 });
  expect([makeMoveText(game.position, move), score]).toEqual(["9-4", 0]);
});

test("it knows that the 5-move rule saves a lone king from two", () => {
  const game = gameOf("W:WK47,K48:BK5");
  expect(engine("material:noise=0").think(game, { depth: 2 }).score).toBe(180);
  expect(
    engine("material:noise=0,reduceDepth=101,pruneDepth=101").think(game, { depth: 11 }).score,
  ).toBe(0);
});

test("the classic evaluation is the same for both colours", () => {
  const player = engine("classic:reduceDepth=101,pruneDepth=101");
  const scoreOf = (state) => {
    player.newGame({ limit: {}, seed: 0 });
    return player.analyse(gameOf(reference.fenOf(state)), { depth: 1 }).score;
  };
  const other = { white: "black", black: "white" };
  const symmetric = (state) => {
    const pieces = new Map(
      [...state.pieces].map(([square, { colour, king }]) => [
        51 - square,
        { colour: other[colour], king },
      ]),
    );
    expect(scoreOf({ ...state, turn: other[state.turn], pieces })).toBe(scoreOf(state));
  };
  fc.assert(fc.property(states("international", { kings: 1 }), symmetric), {
    seed: 10,
    numRuns: 300,
  });
});
