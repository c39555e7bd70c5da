// Runs the product's SPSA on parameters whose best values are known, with games that are drawn by lot.

import { scheduleGame } from "../../src/formats/schedule.js";
import { tunedParameters, updateParameters, type TunedParameter } from "../../src/formats/spsa.js";
import { deriveSeed } from "../../src/openings/seeds.js";
import { emptyTally } from "../../src/results/tally.js";
import { settingsFrom } from "../../src/run/run-options.js";
import { sumOver } from "../../src/stats/counts.js";
import { NORMALIZED_SCALE } from "../../src/stats/elo-scale.js";
import { withDefaultGains, type Parameter } from "../../src/stats/spsa.js";
import type { PlaySettings } from "../../src/store/settings.js";
import { SPSA_DEFAULTS } from "../../src/tuning/spsa.js";

/** A parameter from 0 to 100, and what each value costs against the best one, in normalized Elo. */
export interface Truth {
  readonly start: number;
  readonly cost: (value: number) => number;
}

export interface Trial {
  readonly truths: readonly Truth[];
  readonly pairs: number;
  /** The share of drawn games between equal engines. */
  readonly draws: number;
  /** As the file of parameters would give them. */
  readonly gains?: Partial<Pick<Parameter, "cEnd" | "rEnd">>;
}

/** Fishtest's perturbation of a twentieth of the range, with five times its learning rate. */
export const CHESS_GAINS = { cEnd: 5, rEnd: 0.01 };

/** The best value is 50, and one that is 25 off costs `cost`. */
export function bowl(start: number, cost: number): Truth {
  return { start, cost: (value) => cost * ((value - 50) / 25) ** 2 };
}

/** Like a pruning margin: the best value is 30, and 25 less costs nearly three times what 25 more does. */
export function cliff(start: number): Truth {
  return { start, cost: (value) => 4.5 * (Math.expm1(0.06 * (30 - value)) - 0.06 * (30 - value)) };
}

/** A range that is far too wide: the best value is 6, and half or twice that costs about 3. */
export function nearBound(start: number): Truth {
  return { start, cost: (value) => 8 * Math.log((value + 1) / 7) ** 2 };
}

/** Five parameters, which start from `low` and `high` in turn. */
export function five(truth: (start: number) => Truth, low: number, high = low): Truth[] {
  return [low, high, low, high, low].map((start) => truth(start));
}

/** 1, 0 or -1 for the side that is `lead` normalized Elo ahead, by Davidson's model of draws. */
function netWin(lead: number, draws: number, chance: number): number {
  const win = Math.exp(lead / NORMALIZED_SCALE / Math.sqrt(1 - draws));
  const lot = chance * (win + 1 / win + (2 * draws) / (1 - draws));
  if (lot < win) return 1;
  return lot < win + 1 / win ? -1 : 0;
}

export function parametersOf({ truths, pairs, gains }: Trial): Parameter[] {
  return truths.map(({ start }, index) =>
    withDefaultGains(
      { name: `p${index}`, start, min: 0, max: 100, integer: true, ...gains },
      pairs,
    ),
  );
}

function settingsOf(trial: Trial, seed: number): PlaySettings {
  const { pairs } = trial;
  const parameters = parametersOf(trial);
  return {
    ...settingsFrom("spsa", { pairs, seed }),
    book: { name: "", hash: "", size: pairs, order: "sequential" },
    spsa: { parameters, stepPairs: SPSA_DEFAULTS.stepPairs, out: "", verify: null },
  };
}

function costOf({ truths }: Trial, values: readonly unknown[]): number {
  return truths.reduce((sum, { cost }, index) => sum + cost(Number(values[index])), 0);
}

export function tuned(trial: Trial, seed: number): TunedParameter[] {
  const settings = settingsOf(trial, seed);
  const { spsa } = settings;
  if (spsa === undefined) throw new TypeError("the trial has no parameters");
  const pairing = { number: 0, round: 0, first: 0, second: 1 };
  const pentanomial: [number, number, number, number, number] = [0, 0, 0, 0, 0];
  const tally = { ...emptyTally(), pentanomial };
  for (let pair = 0; pair < trial.pairs; pair++) {
    const { options } = scheduleGame(settings, () => "", pairing, 2 * pair, tally);
    const lead =
      costOf(trial, Object.values(options?.black ?? {})) -
      costOf(trial, Object.values(options?.white ?? {}));
    const netWins = sumOver([0, 1], (game) =>
      netWin(lead, trial.draws, deriveSeed(game, pair, seed) / 2 ** 32),
    );
    pentanomial[netWins + 2] = (pentanomial[netWins + 2] ?? 0) + 1;
    tally.pairs++;
    updateParameters(settings, spsa, tally, netWins);
  }
  return tunedParameters(spsa, tally);
}

/** Means over `runs` seeds: what all the values cost before and after, and the share said to have moved. */
export function simulate(
  trial: Trial,
  runs: number,
): { before: number; after: number; moved: number } {
  const results = Array.from({ length: runs }, (_, seed) => tuned(trial, seed));
  const costAfter = (parameters: TunedParameter[]): number =>
    costOf(
      trial,
      parameters.map(({ value }) => Math.round(value)),
    );
  return {
    before: sumOver(trial.truths, ({ start, cost }) => cost(start)),
    after: sumOver(results, costAfter) / runs,
    moved: results.flat().filter(({ moved }) => moved).length / runs / trial.truths.length,
  };
}
