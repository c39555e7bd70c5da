import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { Game, parseFen } from "../../src/index.js";
import { makeLineText } from "../../src/notation/move-text.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { states } from "../support/arbitrary.js";
import { gameOf } from "../support/games.js";
import { localEngine } from "../support/local-engine.js";
import * as reference from "../support/reference-rules.js";

/** Without these shortcuts, a score does not depend on the window or on the order of the moves. */
const UNPRUNED =
  "classic:reduceDepth=101,pruneDepth=101,staticDepth=0,futileDepth=0,threats=false,extendForced=false";

async function engine(spec, stopRequested?) {
  const { player, assets } = localEngine(spec);
  const started = new BuiltinEngine(player, await loadResources([player], assets), stopRequested);
  onTestFinished(() => started.close());
  return started;
}

function analyse(started, game, limit, options?) {
  started.newGame({ limit: {}, seed: 0 });
  return started.analyse(game, limit, options);
}

/** The score of a first move, from a separate search for one line in the position after it. */
function scoreAfter(started, game, move, depth) {
  const next = new Game(game.start);
  next.play(move);
  if (next.position.legalMoves().length === 0)
    return next.outcome().winner === game.start.turn ? 9999 : -9999;
  const score = 0 - analyse(started, next, { depth: depth - 1 }).score;
  return Math.abs(score) > 9000 ? score - Math.sign(score) : score;
}

/** Checks what holds for every analysis, and returns the scores. */
function checked(game, analysis, wanted) {
  const { lines, score, line } = analysis;
  const firstMoves = lines.map((each) => makeLineText(game.position, each.line)[0]);
  expect(new Set(firstMoves).size).toBe(Math.min(wanted, game.position.legalMoves().length));
  expect(lines).toHaveLength(new Set(firstMoves).size);
  expect({ score, line }).toEqual(lines[0] ?? { score: 0, line: [] });
  const scores = lines.map((each) => each.score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  return scores;
}

test.for(VARIANTS)("in %s, the lines have the scores of separate searches", async (variant) => {
  const started = await engine(UNPRUNED);
  const agrees = (state, lines) => {
    const game = new Game(parseFen(reference.fenOf(state), variant));
    const analysis = analyse(started, game, { depth: 4 }, { lines });
    const separately = (move) => scoreAfter(started, game, move, 4);
    const scores = checked(game, analysis, lines);
    expect(scores).toEqual(analysis.lines.map(({ line }) => separately(line[0])));
    const all = game.position.legalMoves().map(separately);
    expect(scores).toEqual(all.toSorted((a, b) => b - a).slice(0, lines));
  };
  const positions = states(variant, { fewest: 3, most: 24, kings: 0 });
  fc.assert(fc.property(positions, fc.constantFrom(2, 3, 5, 64), agrees), { seed: 3, numRuns: 80 });
});

test("with three threads, only the shot wins two men after 1. 33-28 18-22 2. 39-33", async () => {
  const game = gameOf("W:W31-50:B1-20", "33-28 18-22 39-33");
  const started = await engine("material:noise=0,threads=3");
  const onDepth = (step) => checked(game, step, 3);
  const analysis = analyse(started, game, { depth: 18 }, { lines: 3, onDepth });
  const [best, second] = checked(game, analysis, 3);
  expect(makeLineText(game.position, analysis.line)[0]).toBe("22-27");
  expect(best).toBeGreaterThan(150);
  expect(second).toBeLessThan(150);
});

test("a search that stops during a depth returns the lines of the last complete depth", async () => {
  const started = await engine("classic");
  const game = gameOf("W:W31-50:B1-20", "33-28 18-22");
  for (const nodes of [1, 100, 1234, 20_000, 77_777]) {
    let last;
    const analysis = analyse(started, game, { nodes }, { lines: 4, onDepth: (s) => (last = s) });
    checked(game, analysis, 4);
    expect(analysis).toEqual({ ...last, nodes: Math.max(nodes, last.nodes) });
  }
});

test("a quick win does not end the search of the other lines", async () => {
  const started = await engine("classic");
  const game = gameOf("W:WK46,45,50:B5");
  const all = analyse(started, game, { depth: 12 }, { lines: 64 });
  const one = analyse(started, game, { depth: 12 });
  expect(checked(game, all, 64)[0]).toBe(one.score);
  expect(one.score).toBeGreaterThan(9000);
  expect(all.depth).toBeGreaterThan(one.depth);
});

test("a search for several lines leaves the next search for one line as it was", async () => {
  const started = await engine("classic");
  const before = analyse(started, new Game(), { depth: 9 });
  expect(before.lines).toEqual([{ score: before.score, line: before.line }]);
  analyse(started, new Game(), { depth: 9 }, { lines: 5 });
  expect(analyse(started, new Game(), { depth: 9 })).toEqual(before);
  analyse(started, new Game(), { depth: 9 }, { lines: 5 });
  started.newGame({ limit: {}, seed: 0 });
  expect(started.think(new Game(), { depth: 9 }).nodes).toBe(before.nodes);
});

test("an engine that moves at random still searches for several lines", async () => {
  const game = new Game();
  const analysis = analyse(
    await engine("classic:randomMoves=100"),
    game,
    { depth: 3 },
    { lines: 2 },
  );
  expect(checked(game, analysis, 2)).toHaveLength(2);
});

test.for([0, 65, 1.5])("%d lines are refused", async (lines) => {
  const started = await engine("classic");
  expect(() => started.analyse(new Game(), { depth: 1 }, { lines })).toThrow("1 to 64 lines");
});

test("a frozen kernel gives one line, and says why it cannot give several", async () => {
  const started = await engine("ladder:level=10");
  expect(() => analyse(started, new Game(), { depth: 3 }, { lines: 2 })).toThrow("only one line");
  expect(analyse(started, new Game(), { depth: 3 }).lines).toHaveLength(1);
});
