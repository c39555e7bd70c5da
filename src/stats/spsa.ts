// Simultaneous perturbation stochastic approximation: its gains as fishtest sets them, their defaults,
// and what a run can tell. `npm run simulate:spsa` measures all three on known optima.

import { sumOver, type Pentanomial } from "./counts.js";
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
  /** The perturbation narrows near a bound. Only the default one does. */
  readonly narrowing?: true;
  /** `rEnd` is the rate for one standard deviation of a pair's net wins, not for one. Only the default is. */
  readonly normalized?: true;
}

const ALPHA = 0.602;
const GAMMA = 0.101;
const STABILITY = 0.1;

/** For pair `pair`, from 1, of `pairs`: how far the value is perturbed, and how far a net win moves it. */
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

/** The default perturbation, as shares of the range. */
const WIDEST_NUDGE = 1 / 5;
const NARROWEST_NUDGE = 1 / 20;
/** The share of the way to the nearer bound that it may take. */
const SHARE_OF_ROOM = 2 / 3;
/** The default learning rate, times the square root of the run's pairs. */
const RATE = 0.4;

function nudgeOf(
  { min, max, integer }: Pick<Parameter, "min" | "max" | "integer">,
  share: number,
): number {
  return Math.max(share * (max - min), integer ? 0.5 : 0);
}

/**
 * What a pair tells grows with the square of the perturbation, so the default is wide. The default
 * rate lets chance alone carry a value equally far in any run, whatever its length and draw rate.
 */
export function withDefaultGains(
  given: Omit<Parameter, "cEnd" | "rEnd"> & Partial<Parameter>,
  pairs: number,
): Parameter {
  const { cEnd, rEnd } = given;
  return {
    ...given,
    ...(cEnd === undefined ? { cEnd: nudgeOf(given, WIDEST_NUDGE), narrowing: true } : { cEnd }),
    ...(rEnd === undefined ? { rEnd: RATE / Math.sqrt(pairs), normalized: true } : { rEnd }),
  };
}

/** A wide perturbation that a bound cuts off on one side would pull the value to that bound. */
export function widestPerturbation(parameter: Parameter, value: number): number {
  if (parameter.narrowing !== true) return Infinity;
  const room = Math.min(value - parameter.min, parameter.max - value);
  return Math.max(SHARE_OF_ROOM * room, nudgeOf(parameter, NARROWEST_NUDGE));
}

/** The sum of the squares of the pairs' net wins. */
function squaresOf([bothLost, oneLost, , oneWon, bothWon]: Pentanomial): number {
  return 4 * (bothLost + bothWon) + oneLost + oneWon;
}

/** The first pairs say little about the spread, so these are counted with them. */
const PRIOR_PAIRS: Pentanomial = [0, 5, 10, 5, 0];

/** The standard deviation of a pair's net wins, around zero. */
export function spreadOf(pentanomial: Pentanomial): number {
  const pairs = sumOver([...pentanomial, ...PRIOR_PAIRS], (count) => count);
  return Math.sqrt((squaresOf(pentanomial) + squaresOf(PRIOR_PAIRS)) / pairs);
}

/** The most that a parameter with no effect risks being said to have moved. */
export const FALSE_ALARM_RISK = 0.05;
/** The boundary is tightest for a lead that shows early, as that of a parameter on its way does. */
const MIXTURE_SHARE = 1 / 100;

/**
 * The lead, in net wins, of one direction of a parameter over the other that chance does not explain.
 * It is Robbins's normal mixture boundary, whose risk holds although it is tried after every pair.
 * A test at the end alone would miss much: once a value is at its best, its lead grows no more.
 */
export function leadBeyondNoise(pentanomial: Pentanomial, pairs: number): number {
  const mixture = Math.max(MIXTURE_SHARE * pairs, 1);
  const variance = squaresOf(pentanomial) + mixture;
  return Math.sqrt(variance * Math.log(variance / mixture / FALSE_ALARM_RISK ** 2));
}

/**
 * The forecast, in normalized Elo: if a value costs `cost` at `share` of its range from its best, the
 * run is to end with all of them together costing `left`.
 */
export const FORECAST = { share: 1 / 4, cost: 5, left: 2 } as const;

/** In simulation, SPSA takes about this many times the pairs of the best possible method. */
const INEFFICIENCY = 1.5;

/**
 * A parameter whose perturbation costs `c` standard deviations of a pair is at best located, by `n`
 * pairs, to within a cost of 1 / (16 c n). The parameters share the pairs, and their costs add up.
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
