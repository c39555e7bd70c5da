// The Elo that an engine gains when its nodes or time are doubled, from a gauntlet at several odds.

import type { Player } from "../engines/player.js";
import { sumOver } from "../stats/counts.js";
import type { EloFields } from "../stats/elo.js";
import type { Overrun } from "./overruns.js";

export interface EloGain {
  /** The Elo gained by one doubling, with its 95% interval. */
  readonly elo: number;
  readonly eloLow: number;
  readonly eloHigh: number;
}

export interface Doubling extends EloGain {
  /** The gain per doubling between each two neighbouring odds, from the lowest. */
  readonly steps: readonly (EloGain & { readonly fromOdds: number; readonly toOdds: number })[];
}

/** The engine's Elo relative to the gauntlet's candidate. */
interface Point {
  readonly odds: number;
  readonly elo: number;
  readonly margin: number;
}

/**
 * The slope of the least-squares line through the points. It is a weighted sum of independent
 * results, which gives its margin. Every point counts the same, so the slope estimates the same
 * quantity however many games each pairing has.
 */
function slopeOf(points: readonly Point[]): EloGain {
  const mean = sumOver(points, ({ odds }) => Math.log2(odds)) / points.length;
  const offset = ({ odds }: Point): number => Math.log2(odds) - mean;
  const spread = sumOver(points, (point) => offset(point) ** 2);
  const elo = sumOver(points, (point) => offset(point) * point.elo) / spread;
  const margin = Math.hypot(...points.map((point) => offset(point) * point.margin)) / spread;
  return { elo, eloLow: elo - margin, eloHigh: elo + margin };
}

/** A pairing's result, from the candidate's side. */
interface Result extends EloFields {
  readonly dependsOnForfeits: boolean;
  readonly unequalLimits: Overrun | null;
}

function pointOf(odds: number, result: Result | undefined): Point[] {
  if (result?.reliable !== true || result.dependsOnForfeits || result.unequalLimits !== null)
    return [];
  const { elo, eloLow, eloHigh } = result;
  if (elo === null || eloLow === null || eloHigh === null) return [];
  return [{ odds, elo: -elo, margin: (eloHigh - eloLow) / 2 }];
}

/**
 * `seats` hold one engine at several odds. Results that are too one-sided for an Elo, or that
 * cannot be trusted, are left out. Returns `null` if fewer than two odds remain.
 */
export function doublingOf(
  seats: readonly number[],
  players: readonly { readonly definition: Pick<Player["definition"], "odds"> }[],
  pairings: readonly Result[],
): Doubling | null {
  const points = seats.flatMap((seat) => {
    const odds = players[seat]?.definition.odds ?? 1;
    return seat === 0 ? [{ odds, elo: 0, margin: 0 }] : pointOf(odds, pairings[seat - 1]);
  });
  const levels = [...new Set(points.map(({ odds }) => odds))].toSorted((a, b) => a - b);
  const steps = levels.flatMap((toOdds, index) => {
    const fromOdds = levels[index - 1];
    if (fromOdds === undefined) return [];
    const ends = points.filter(({ odds }) => odds === fromOdds || odds === toOdds);
    return { fromOdds, toOdds, ...slopeOf(ends) };
  });
  return steps.length === 0 ? null : { ...slopeOf(points), steps };
}
