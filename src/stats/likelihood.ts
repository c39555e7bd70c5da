// Constrained maximum likelihood, as the generalized SPRT (GSPRT) needs it. A hypothesis about
// strength fixes only one property of the distribution of results, such as its mean. Its likelihood
// is that of the most likely distribution with that property.

import { sumOver, type Cell, type Sample } from "./counts.js";

const BISECTIONS = 80;
const ROUNDS = 10;
const SETTLED = 1e-9;

interface Fitted extends Cell {
  readonly probability: number;
}

/** Finds where `isBelow` becomes false between `low` and `high`, without testing those two. */
export function bisect(low: number, high: number, isBelow: (x: number) => boolean): number {
  let middle = (low + high) / 2;
  for (let step = 0; step < BISECTIONS; step++) {
    if (isBelow(middle)) low = middle;
    else high = middle;
    const next = (low + high) / 2;
    if (next === low || next === high) break;
    middle = next;
  }
  return middle;
}

/**
 * The most likely distribution under which `constraint` has mean 0. Its Lagrange multiplier is
 * found by bisection, because Newton's method diverges if some result has never occurred.
 */
function tilt(cells: readonly Cell[], constraint: (score: number) => number): Fitted[] {
  const terms = cells.map((cell) => ({ cell, share: cell.share, value: constraint(cell.score) }));
  const values = terms.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (!(least < 0 && most > 0)) throw new RangeError("no results can satisfy this hypothesis");

  const multiplier = bisect(-1 / most, -1 / least, (x) => {
    let mean = 0;
    for (const { share, value } of terms) mean += (share * value) / (1 + x * value);
    return mean > 0;
  });

  // One probability may have a divisor close to 0, which causes a large rounding error. That
  // probability is computed as 1 minus the others instead.
  const pole = multiplier > 0 ? least : most;
  const regular = ({ share, value }: (typeof terms)[number]): number =>
    share / (1 + multiplier * value);
  const atPole =
    1 + multiplier * pole < 1e-6 ? terms.find(({ value }) => value === pole) : undefined;
  const rest = sumOver(terms, (term) => (term === atPole ? 0 : regular(term)));
  return terms.map((term) => {
    const { score, count, share } = term.cell;
    const probability = term === atPole ? Math.max(1 - rest, share) : regular(term);
    return { score, count, share, probability };
  });
}

/** Returns the log-likelihood of a fit, minus the log-likelihood of the observed frequencies. */
function support(fit: readonly Fitted[]): number {
  return sumOver(fit, ({ count, share, probability }) => count * Math.log(probability / share));
}

/** Returns the relative log-likelihood of the hypothesis that the expected score is `mean`. */
export function supportForMean({ cells }: Sample, mean: number): number {
  return support(tilt(cells, (score) => score - mean));
}

/**
 * Returns the relative log-likelihood of a lead of `lead` standard deviations of one sample. The
 * deviation depends on the fitted distribution, so the fit is iterated. If nearly all results are
 * draws it may not converge. The last iteration is then used, and the test's error rates still
 * hold.
 */
export function supportForLead({ cells }: Sample, lead: number): number {
  let fit: Fitted[] = cells.map(({ score, count, share }) => ({
    score,
    count,
    share,
    probability: 1 / cells.length,
  }));
  for (let round = 0; round < ROUNDS; round++) {
    const previous = fit;
    const mean = sumOver(previous, ({ probability, score }) => probability * score);
    const deviation = Math.sqrt(
      sumOver(previous, ({ probability, score }) => probability * (score - mean) ** 2),
    );
    fit = tilt(
      cells,
      (score) => score - 0.5 - (lead * deviation * (1 + ((score - mean) / deviation) ** 2)) / 2,
    );
    const moved = fit.some(
      ({ probability }, index) =>
        Math.abs(probability - (previous[index]?.probability ?? 0)) >= SETTLED,
    );
    if (!moved) break;
  }
  return support(fit);
}
