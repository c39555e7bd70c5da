// Simulates tests of a change by drawing from its stored pairs, and sums them up for a stream.

import { deriveSeed } from "../../src/openings/seeds.js";
import { decisionByResults } from "../../src/results/screen/tally.js";
import { pentanomialOf, sampleOf, sum, sumOver, type Pentanomial } from "../../src/stats/counts.js";
import { NORMALIZED_SCALE } from "../../src/stats/elo-scale.js";
import { evaluateSprt, type Sprt } from "../../src/stats/sprt.js";

const TESTS = 1000;

/** A test is evaluated whenever it has grown by this share, which is faster than after each pair. */
const GROWTH = 0.01;

/** The stream's share of gains. The rest is half neutral changes, and half losses. */
const GAINS = 1 / 5;

export interface StoredPairs {
  readonly pentanomial: Pentanomial;
  readonly identicalPairs: number;
}

export interface Measured {
  readonly whole: StoredPairs;
  readonly quick: StoredPairs;
  /** The time of a quick game, divided by that of a whole game. */
  readonly price: number;
}

/** How often a test went on to its next step or passed, and its mean cost in whole pairs. */
interface Behaviour {
  readonly passes: number;
  readonly cost: number;
}

export interface Simulated {
  readonly nElo: number;
  readonly test: Behaviour;
  readonly screen: Behaviour;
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
  decide: (drawn: StoredPairs) => boolean | undefined,
): Behaviour {
  const cells = stored.pentanomial.flatMap((count, cell) => Array<number>(count).fill(cell));
  // The pairs with the same moves are the first of the level pairs.
  const firstLevel = stored.pentanomial[0] + stored.pentanomial[1];
  const total = { passes: 0, pairs: 0 };
  for (let test = 0; test < TESTS; test++) {
    const counts: [number, number, number, number, number] = [0, 0, 0, 0, 0];
    let [pairs, identicalPairs] = [0, 0];
    let passed: boolean | undefined;
    while (passed === undefined) {
      for (const next = pairs * (1 + GROWTH); pairs <= next; pairs++) {
        const index = deriveSeed(sum(stored.pentanomial), test, pairs) % cells.length;
        const cell = cells[index] ?? 0;
        counts[cell] = (counts[cell] ?? 0) + 1;
        if (index >= firstLevel && index < firstLevel + stored.identicalPairs) identicalPairs++;
      }
      passed = decide({ pentanomial: counts, identicalPairs });
    }
    total.passes += Number(passed);
    total.pairs += pairs;
  }
  return { passes: total.passes / TESTS, cost: total.pairs / TESTS };
}

/** The screen and the test play different games, so they are simulated apart. */
export function simulate({ whole, quick, price }: Measured, sprt: Sprt): Simulated {
  const test = behaviourOf(whole, (drawn) => {
    const { verdict } = evaluateSprt(drawn, sprt);
    return verdict === "inconclusive" ? undefined : verdict === "H1";
  });
  const screen = behaviourOf(quick, (drawn) => {
    const decision = decisionByResults(drawn, sprt);
    return decision && decision.verdict !== "screened-out";
  });
  return { nElo: normalizedElo(whole), test, screen: { ...screen, cost: price * screen.cost } };
}

export interface StreamFigures {
  /** The numbers of gains, neutral changes and losses. If one is 0, the stream has another mix. */
  readonly mix: readonly [number, number, number];
  /** The CPU time with a screen, divided by that without. */
  readonly cost: number;
  /** The shares of the changes at or below H0 that pass, without and with a screen. */
  readonly falsePasses: readonly [number, number];
  /** The share of the gains that pass without a screen, but are dropped by it. */
  readonly lostGains: number;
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
  return {
    mix: [gains.length, neutral.length, losses.length],
    cost: ratio(
      changes,
      ({ screen, test }) => screen.cost + screen.passes * test.cost,
      ({ test }) => test.cost,
    ),
    falsePasses: [
      ratio(noGains, ({ test }) => test.passes),
      ratio(noGains, ({ screen, test }) => screen.passes * test.passes),
    ],
    lostGains: ratio(
      gains,
      ({ screen, test }) => (1 - screen.passes) * test.passes,
      ({ test }) => test.passes,
    ),
  };
}
