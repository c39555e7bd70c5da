// Tuning by SPSA. In each pair of games, two copies of the engine play each other. The first
// ("Plus") has its parameters shifted in random directions, and the second ("Minus") has the
// opposite shifts. Pairs are grouped in steps. The parameter values for step n use only the results
// up to step n - 2, because step n - 1 may still be in play. So the run gives the same result
// however many games are played at once.

import type { OptionValues } from "../engines/options.js";
import { deriveSeed, drawBelow } from "../openings/seeds.js";
import {
  clipped,
  gainsOf,
  leadBeyondNoise,
  spreadOf,
  widestPerturbation,
  type Parameter,
} from "../stats/spsa.js";
import type { PlaySettings, SpsaSettings } from "../store/settings.js";
import type { Step } from "../store/steps.js";
import type { SpsaPath, Tally } from "../store/tallies.js";
import type { Format } from "./format.js";
import { onePairing } from "./match.js";
import { selfPlay } from "./selfplay.js";

/** Mixed into the run's seed, so that signs and rounding use independent random numbers. */
const SIGN = 1;
const ROUNDING = 2;

export interface TunedParameter extends Parameter {
  readonly value: number;
  /** Whether the value has changed significantly. `null` if the run did not record that. */
  readonly moved: boolean | null;
}

function pathOf({ parameters }: SpsaSettings, tally: Tally | undefined): SpsaPath {
  if (tally?.spsa !== undefined) return tally.spsa;
  const start = parameters.map((parameter) => parameter.start);
  const drifts = parameters.map(() => ({ lead: 0, direction: 0 }));
  return { now: start, lastStep: start, stepBefore: start, drifts };
}

function signOf(seed: number, pair: number, parameter: number): number {
  return 2 * drawBelow(2, seed, SIGN, pair, parameter) - 1;
}

/** The number of game pairs that can be scheduled, because their parameter values are known. */
export function pairsReady({ stepPairs }: SpsaSettings, tally: Tally | undefined): number {
  return (Math.floor((tally?.pairs ?? 0) / stepPairs) + 2) * stepPairs;
}

/** The option values for one engine of a pair: Plus if `direction` is 1, Minus if it is -1. */
export function perturbed(
  settings: PlaySettings,
  spsa: SpsaSettings,
  tally: Tally | undefined,
  pair: number,
  direction: number,
): OptionValues {
  const { lastStep, stepBefore } = pathOf(spsa, tally);
  const centre = pair >= pairsReady(spsa, tally) - spsa.stepPairs ? lastStep : stepBefore;
  const values = spsa.parameters.map((parameter, index) => {
    const middle = centre[index] ?? 0;
    const perturbation = Math.min(
      gainsOf(parameter, pair + 1, settings.pairs).perturbation,
      widestPerturbation(parameter, middle),
    );
    const shift = direction * signOf(settings.seed, pair, index) * perturbation;
    const value = clipped(parameter, middle + shift);
    // Random rounding keeps the mean unchanged.
    const chance = deriveSeed(settings.seed, ROUNDING, pair, index, direction) / 2 ** 32;
    return [
      parameter.name,
      parameter.integer ? Math.floor(value + chance) : Number(value.toPrecision(6)),
    ];
  });
  return Object.fromEntries(values);
}

/**
 * Updates the parameters after the latest pair in `tally`, in which Plus had `netWins` more wins
 * than losses. Every `stepPairs` pairs, and at the end of the run, this returns the parameters'
 * values, which are stored and plotted.
 */
export function updateParameters(
  settings: PlaySettings,
  spsa: SpsaSettings,
  tally: Tally,
  netWins: number,
): Step | undefined {
  const path = pathOf(spsa, tally);
  const winsOfHigher = (index: number): number =>
    netWins * signOf(settings.seed, tally.pairs - 1, index);
  const spread = spreadOf(tally.pentanomial);
  const now = spsa.parameters.map((parameter, index) => {
    const { move } = gainsOf(parameter, tally.pairs, settings.pairs);
    const unit = parameter.normalized ? spread : 1;
    return clipped(parameter, (path.now[index] ?? 0) + (move * winsOfHigher(index)) / unit);
  });
  const beyondNoise = leadBeyondNoise(tally.pentanomial, settings.pairs);
  const drifts = path.drifts?.map((drift, index) => {
    const lead = drift.lead + winsOfHigher(index);
    return { lead, direction: Math.abs(lead) > beyondNoise ? Math.sign(lead) : drift.direction };
  });
  const endsStep = tally.pairs % spsa.stepPairs === 0;
  tally.spsa = endsStep
    ? { now, lastStep: now, stepBefore: path.lastStep, drifts }
    : { ...path, now, drifts };
  if (!endsStep && tally.pairs < settings.pairs) return undefined;
  const values = spsa.parameters.map(({ name }, index) => [name, now[index]]);
  return { step: tally.pairs, figures: Object.fromEntries(values) };
}

export function tunedParameters(spsa: SpsaSettings, tally: Tally | undefined): TunedParameter[] {
  const { now, drifts } = pathOf(spsa, tally);
  return spsa.parameters.map((parameter, index) => {
    const value = now[index] ?? parameter.start;
    const change = (parameter.integer ? Math.round(value) : value) - parameter.start;
    const drift = drifts?.[index];
    return {
      ...parameter,
      value,
      moved: drift === undefined ? null : drift.direction * change > 0,
    };
  });
}

export const spsaTuning: Format = {
  command: "tune spsa",
  title: ([name]) => `SPSA of ${name}`,
  engines: { fewest: 1, most: 1, rule: "SPSA needs one engine" },
  playsItself: true,
  refusesSprt: selfPlay.refusesSprt,
  refusesExtension: "an SPSA run cannot be extended: its gains follow from its length",
  pairings: onePairing,
};
