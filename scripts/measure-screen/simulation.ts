// Simulates tests of a change by drawing from its stored pairs, and sums them up for a stream.

import { deriveSeed } from "../../src/openings/seeds.js";
import { decisionByResults } from "../../src/results/screen/tally.js";
import { pentanomialOf, sampleOf, sum, sumOver, type Pentanomial } from "../../src/stats/counts.js";
import { NORMALIZED_SCALE } from "../../src/stats/elo-scale.js";
import { screenTestOf } from "../../src/stats/screen.js";
import { evaluateSprt, type Sprt, type SprtState } from "../../src/stats/sprt.js";

const TESTS = 500;

/**
 * To save time, a test is not evaluated after each pair. It may grow by this share, as long as a
 * bound stays this many standard deviations away.
 */
const MAX_GROWTH = 0.1;
const SAFE_DEVIATIONS = 3;

/** The stream's share of gains. The rest is half neutral changes, and half losses. */
const GAINS = 1 / 5;

/** The simplest rival of a screen is the same test with this beta, which fails a change sooner. */
export const LOOSE_BETA = 0.2;

export interface StoredPairs {
  readonly pentanomial: Pentanomial;
  readonly identicalPairs: number;
}

export interface Measured {
  readonly whole: StoredPairs;
  readonly quick: StoredPairs;
  /** The time of a quick game, divided by that of a full-limit game. */
  readonly price: number;
}

/** How often a test went on to its next step or passed, and its mean cost in full-limit pairs. */
interface Behaviour {
  readonly passes: number;
  readonly cost: number;
}

export interface Simulated {
  readonly nElo: number;
  readonly plain: Behaviour;
  readonly screened: Behaviour;
  readonly loose: Behaviour;
}

export function normalizedElo({ pentanomial }: StoredPairs): number {
  const { mean = 0.5, variance = 1 } = sampleOf({ pentanomial }) ?? {};
  return ((mean - 0.5) / Math.sqrt(2 * variance)) * NORMALIZED_SCALE;
}

export function reversed({ whole, quick, price }: Measured): Measured {
  const swapped = (pairs: StoredPairs): StoredPairs => ({
    ...pairs,
    pentanomial: pentanomialOf((cell) => pairs.pentanomial[4 - cell] ?? 0),
  });
  return { whole: swapped(whole), quick: swapped(quick), price };
}

/** `decide` returns whether the test passes, or `undefined` while it is open. */
function behaviourOf(
  stored: StoredPairs,
  sprt: Sprt,
  decide: (drawn: StoredPairs, state: SprtState) => boolean | undefined,
): Behaviour {
  const seed = sum(stored.pentanomial);
  const deviationOfPair = (Math.SQRT2 * (sprt.elo1 - sprt.elo0)) / NORMALIZED_SCALE;
  const cells = stored.pentanomial.flatMap((count, cell) => Array<number>(count).fill(cell));
  // The pairs with the same moves are the first of the level pairs.
  const firstLevel = stored.pentanomial[0] + stored.pentanomial[1];
  const total = { passes: 0, pairs: 0 };
  for (let test = 0; test < TESTS; test++) {
    const counts: [number, number, number, number, number] = [0, 0, 0, 0, 0];
    let [pairs, identicalPairs, next] = [0, 0, 1];
    let passed: boolean | undefined;
    while (passed === undefined) {
      for (; pairs < next; pairs++) {
        const index = deriveSeed(seed, test, pairs) % cells.length;
        const cell = cells[index] ?? 0;
        counts[cell] = (counts[cell] ?? 0) + 1;
        if (index >= firstLevel && index < firstLevel + stored.identicalPairs) identicalPairs++;
      }
      const drawn = { pentanomial: counts, identicalPairs };
      const state = evaluateSprt(drawn, sprt);
      passed = decide(drawn, state);
      const room = Math.min(state.upper - state.llr, state.llr - state.lower);
      const safePairs = (room / SAFE_DEVIATIONS / deviationOfPair) ** 2;
      next += Math.ceil(Math.min(MAX_GROWTH * pairs, safePairs));
    }
    total.passes += Number(passed);
    total.pairs += pairs;
  }
  return { passes: total.passes / TESTS, cost: total.pairs / TESTS };
}

function behaviourOfTest(whole: StoredPairs, sprt: Sprt): Behaviour {
  return behaviourOf(whole, sprt, (_, { verdict }) =>
    verdict === "inconclusive" ? undefined : verdict === "H1",
  );
}

/** The screen and the test play different games, so they are simulated apart. */
export function simulate({ whole, quick, price }: Measured, sprt: Sprt): Simulated {
  const plain = behaviourOfTest(whole, sprt);
  const screen = behaviourOf(quick, screenTestOf(sprt), (drawn) => {
    const decision = decisionByResults(drawn, sprt);
    return decision && decision.verdict !== "screened-out";
  });
  return {
    nElo: normalizedElo(whole),
    plain,
    screened: {
      passes: screen.passes * plain.passes,
      cost: price * screen.cost + screen.passes * plain.cost,
    },
    loose: behaviourOfTest(whole, { ...sprt, beta: LOOSE_BETA }),
  };
}

export interface Comparison {
  /** The CPU time, divided by that of the plain test. */
  readonly cost: number;
  /** The share of the changes at or below H0 that pass. */
  readonly falsePasses: number;
  /** The share of the gains that pass the plain test, but not this one. */
  readonly lostGains: number;
}

export interface StreamFigures {
  /** The numbers of gains, neutral changes and losses. If one is 0, the stream has another mix. */
  readonly mix: readonly [number, number, number];
  readonly screened: Comparison;
  readonly loose: Comparison;
}

/** A change is a gain if it is nearer to H1 than to H0, and a loss if it is as far below H0. */
export function streamOf(changes: readonly Simulated[], { elo0, elo1 }: Sprt): StreamFigures {
  const half = (elo1 - elo0) / 2;
  const gains = changes.filter(({ nElo }) => nElo > elo0 + half);
  const losses = changes.filter(({ nElo }) => nElo < elo0 - half);
  const neutral = changes.filter(({ nElo }) => Math.abs(nElo - elo0) <= half);
  const weightOf = (change: Simulated): number => {
    if (gains.includes(change)) return GAINS / gains.length;
    return (1 - GAINS) / 2 / (losses.includes(change) ? losses : neutral).length;
  };
  const ratio = (
    among: readonly Simulated[],
    part: (change: Simulated) => number,
    whole: (change: Simulated) => number = () => 1,
  ): number =>
    sumOver(among, (change) => weightOf(change) * part(change)) /
    sumOver(among, (change) => weightOf(change) * whole(change));
  const noGains = changes.filter(({ nElo }) => nElo <= elo0);
  const compared = (way: "screened" | "loose"): Comparison => {
    const cost = (change: Simulated): number => change[way].cost;
    const passes = (change: Simulated): number => change[way].passes;
    return {
      cost: ratio(changes, cost, ({ plain }) => plain.cost),
      falsePasses: ratio(noGains, passes),
      lostGains: 1 - ratio(gains, passes, ({ plain }) => plain.passes),
    };
  };
  return {
    mix: [gains.length, neutral.length, losses.length],
    screened: compared("screened"),
    loose: compared("loose"),
  };
}
