// The gains of simultaneous perturbation stochastic approximation, as fishtest sets them.

export interface Parameter {
  readonly name: string;
  readonly start: number;
  readonly min: number;
  readonly max: number;
  /** The perturbation and the learning rate at the end of the run. */
  readonly cEnd: number;
  readonly rEnd: number;
  readonly integer: boolean;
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
