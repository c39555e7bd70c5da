// Simultaneous perturbation stochastic approximation (SPSA): fishtest's gain schedule, our default
// gains, and a significance test for the result. `npm run simulate:spsa` measures all three on
// known optima.

import { squaresOf, sum, sumOver, type Pentanomial } from "./counts.js";
import { NORMALIZED_SCALE } from "./elo-scale.js";

export interface Parameter {
  readonly name: string;
  readonly start: number;
  readonly min: number;
  readonly max: number;
  /** The perturbation and the learning rate at the end of the run. */
  readonly cEnd: number;
  readonly rEnd: number;
  readonly integer: boolean;
  /** Whether the perturbation shrinks near a bound. Only the default perturbation does. */
  readonly narrowing?: true;
  /**
   * If set, a pair's net wins (wins minus losses) are divided by their standard deviation before
   * `rEnd` is applied. It is set only for the default `rEnd`.
   */
  readonly normalized?: true;
}

const ALPHA = 0.602;
const GAMMA = 0.101;
const STABILITY = 0.1;

/**
 * Returns the perturbation at pair number `pair` (from 1), and how far the value moves for each net
 * win (wins minus losses) in that pair.
 */
export function gainsOf(
  { cEnd, rEnd }: Pick<Parameter, "cEnd" | "rEnd">,
  pair: number,
  pairs: number,
): { perturbation: number; move: number } {
  const delay = Math.floor(STABILITY * pairs);
  const perturbation = cEnd * (pairs / pair) ** GAMMA;
  const gain = rEnd * cEnd ** 2 * ((delay + pairs) / (delay + pair)) ** ALPHA;
  return { perturbation, move: gain / perturbation };
}

export function clipped({ min, max }: Parameter, value: number): number {
  return Math.min(Math.max(value, min), max);
}

/** The limits of the default perturbation, as fractions of the parameter's range. */
const MAX_PERTURBATION = 1 / 5;
const MIN_PERTURBATION = 1 / 20;
/** A perturbation may cover this fraction of the distance to the nearer bound. */
const SHARE_OF_ROOM = 2 / 3;
/** The default learning rate is this constant divided by the square root of the number of pairs. */
const RATE = 0.4;

function perturbationOf(
  { min, max, integer }: Pick<Parameter, "min" | "max" | "integer">,
  share: number,
): number {
  return Math.max(share * (max - min), integer ? 0.5 : 0);
}

/**
 * Fills in the default gains. The information from a pair grows with the square of the
 * perturbation, so the default is wide. The default rate gives the same random drift in any run,
 * whatever its length and draw rate.
 */
export function withDefaultGains(
  given: Omit<Parameter, "cEnd" | "rEnd"> & Partial<Parameter>,
  pairs: number,
): Parameter {
  const { cEnd, rEnd } = given;
  return {
    ...given,
    ...(cEnd === undefined
      ? { cEnd: perturbationOf(given, MAX_PERTURBATION), narrowing: true }
      : { cEnd }),
    ...(rEnd === undefined ? { rEnd: RATE / Math.sqrt(pairs), normalized: true } : { rEnd }),
  };
}

/** Limits the perturbation near a bound, where clipping would pull the value towards the bound. */
export function widestPerturbation(parameter: Parameter, value: number): number {
  if (parameter.narrowing !== true) return Infinity;
  const room = Math.min(value - parameter.min, parameter.max - value);
  return Math.max(SHARE_OF_ROOM * room, perturbationOf(parameter, MIN_PERTURBATION));
}

/** A prior that is added to the counts, because a few pairs estimate the variance poorly. */
const PRIOR_PAIRS: Pentanomial = [0, 5, 10, 5, 0];

/** The standard deviation of a pair's net wins, around zero. */
export function spreadOf(pentanomial: Pentanomial): number {
  const pairs = sum(pentanomial) + sum(PRIOR_PAIRS);
  return Math.sqrt((squaresOf(pentanomial) + squaresOf(PRIOR_PAIRS)) / pairs);
}

/** The maximum probability of reporting that a parameter moved when it really has no effect. */
export const FALSE_ALARM_RISK = 0.05;
/**
 * The significance test is most sensitive at about this fraction of the run. It is early, because a
 * bad start value has its largest effect then.
 */
const MIXTURE_SHARE = 1 / 100;

/**
 * Returns the lead, in net wins, that one direction of a parameter needs in order to be
 * significant. This is Robbins's normal mixture boundary, which stays valid when it is checked
 * after every pair. A single test at the end would miss a lot, because the lead stops growing once
 * the value reaches its optimum.
 */
export function leadBeyondNoise(pentanomial: Pentanomial, pairs: number): number {
  const mixture = Math.max(MIXTURE_SHARE * pairs, 1);
  const variance = squaresOf(pentanomial) + mixture;
  return Math.sqrt(variance * Math.log(variance / mixture / FALSE_ALARM_RISK ** 2));
}

/**
 * The assumptions of `pairsNeeded`. A parameter costs `cost` normalized Elo when its distance from
 * its optimum is the fraction `share` of its range. The goal is that all parameters together cost
 * only `left` normalized Elo at the end.
 */
export const FORECAST = { share: 1 / 4, cost: 5, left: 2 } as const;

/** In simulations, SPSA needs about this many times as many pairs as the best possible method. */
const INEFFICIENCY = 1.5;

/**
 * Estimates the pairs that a tuning run needs. Measure strength in standard deviations of a pair's
 * score. If perturbing a parameter loses `c`, then after `n` pairs the error in its tuned value
 * still loses at least 1 / (16 c n). The losses of all parameters add up.
 */
export function pairsNeeded(parameters: readonly Parameter[]): number {
  const inDeviations = (nElo: number): number => (Math.SQRT2 * nElo) / NORMALIZED_SCALE;
  const pairs = sumOver(parameters, ({ min, max, cEnd }) => {
    const share = Math.min(cEnd / (max - min), 1 / 2);
    const cost = FORECAST.cost * (share / FORECAST.share) ** 2;
    return 1 / (16 * inDeviations(cost) * inDeviations(FORECAST.left));
  });
  return Number((INEFFICIENCY * pairs).toPrecision(2));
}
