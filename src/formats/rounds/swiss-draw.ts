// The draw for one round of a Swiss event, as the matching of the least cost. In an odd field, whoever
// is matched with the seat after the last has the bye.

import { inSeat } from "../../game/scheduled-game.js";
import { sumOver } from "../../stats/counts.js";
import { cheapestMatching, nextMatching, type Cost, type Matching } from "./matching.js";
import type { Board } from "./round-by-round.js";

export interface SwissState {
  readonly rounds: number;
  /** Whether colours matter. In a pair of games each engine has both. */
  readonly single: boolean;
  /** By seat. */
  readonly points: readonly number[];
  readonly earlier: readonly (readonly Board[])[];
}

/** From the gravest down. Each is meant to outweigh all below it. */
const COSTS = {
  /** One of the two would get a third game running with one colour, or three more with it. */
  colourClash: 1e13,
  /** For each score above the lowest that the bye goes to. */
  byeAbove: 1e10,
  /** Times the square of the steps between the two scores. */
  scoreGap: 1e6,
  /** For each degree by which one of the two is denied the colour that is due. */
  colourDenied: 1e4,
  /** The two are of the same half of those with their score. */
  sameHalf: 100,
};
const MAX_STEPS = 90;

interface Entrant {
  readonly seat: number;
  /** From 0, by points and then by seat. */
  readonly rank: number;
  /** Among the different scores, from the highest. */
  readonly step: number;
  /** How many have its score. */
  readonly level: number;
  readonly upperHalf: boolean;
  /** 1 for each game with White and -1 for each with Black, the latest first. */
  readonly colours: readonly number[];
  /** How much White is due to it, from 3 down to -3. 3 is a must. */
  readonly claim: number;
}

function claimAfter(colours: readonly number[]): number {
  const [last = 0, beforeLast = 0] = colours;
  const excess = sumOver(colours, (colour) => colour);
  if (Math.abs(excess) > 1) return -3 * Math.sign(excess);
  if (last === beforeLast) return -3 * last;
  return excess === 0 ? -last : -2 * excess;
}

function entrantsOf({ single, points, earlier }: SwissState): Entrant[] {
  const ranked = [...points.keys()].toSorted((a, b) => inSeat(points, b) - inSeat(points, a));
  const scores = [...new Set(points)].toSorted((a, b) => b - a);
  const histories = points.map((): number[] => []);
  for (const { first, second } of single ? earlier.flat() : []) {
    inSeat(histories, first).unshift(1);
    inSeat(histories, second).unshift(-1);
  }
  return points.map((own, seat) => {
    const group = ranked.filter((other) => points[other] === own);
    return {
      seat,
      rank: ranked.indexOf(seat),
      step: scores.indexOf(own),
      level: group.length,
      upperHalf: group.indexOf(seat) < Math.floor(group.length / 2),
      colours: inSeat(histories, seat),
      claim: claimAfter(inSeat(histories, seat)),
    };
  });
}

function meetingCost(a: Entrant, b: Entrant): number {
  const denied = a.claim * b.claim > 0 ? Math.min(Math.abs(a.claim), Math.abs(b.claim)) : 0;
  const steps = Math.min(Math.abs(a.step - b.step), MAX_STEPS);
  const apart = Math.abs(a.rank - b.rank);
  // Of those with one score, the upper half meets the lower in order. Across scores, neighbours meet.
  const misfit = steps === 0 ? Math.abs(apart - Math.floor(a.level / 2)) : apart;
  const sameHalf = steps === 0 && a.upperHalf === b.upperHalf ? COSTS.sameHalf : 0;
  return (
    (denied === 3 ? COSTS.colourClash : COSTS.colourDenied * denied) +
    COSTS.scoreGap * steps ** 2 +
    Math.min(misfit ** 2 + sameHalf, COSTS.colourDenied - 1)
  );
}

function costsAmong(entrants: readonly Entrant[]): Cost {
  const lowest = Math.max(...entrants.map(({ step }) => step));
  return (a, b) => {
    const [one, other] = [inSeat(entrants, a), entrants[b]];
    if (other !== undefined) return meetingCost(one, other);
    const below = entrants.length - 1 - one.rank;
    return COSTS.byeAbove * Math.min(lowest - one.step, MAX_STEPS) + COSTS.scoreGap * below;
  };
}

/** White goes by the claims, then to whoever had Black when they last differed, and else by turns. */
function boardOf(higher: Entrant, lower: Entrant, board: number): Board {
  const excess = ({ colours }: Entrant): number => sumOver(colours, (colour) => colour);
  const differed = higher.colours.find((colour, ago) => colour === -(lower.colours[ago] ?? 0));
  const lead =
    higher.claim - lower.claim ||
    excess(lower) - excess(higher) ||
    -(differed ?? 0) ||
    higher.claim ||
    (board % 2 === 0 ? 1 : -1);
  const [first, second] = lead > 0 ? [higher, lower] : [lower, higher];
  return { first: first.seat, second: second.seat };
}

function matchingOf(boards: readonly Board[], size: number): Matching {
  const mates = Array.from({ length: size }, () => size - 1);
  for (const { first, second } of boards) [mates[first], mates[second]] = [second, first];
  return mates;
}

/** The leaders' board comes first. */
export function drawSwissRound(state: SwissState): Board[] {
  const entrants = entrantsOf(state);
  const size = entrants.length + (entrants.length % 2);
  const earlier = state.earlier.map((boards) => matchingOf(boards, size));
  const cost = costsAmong(entrants);
  // Should the look-ahead ever be led astray, a rematch is better than no round.
  const mates =
    nextMatching(size, earlier, state.rounds, cost) ?? cheapestMatching(size, [], cost) ?? [];
  return entrants
    .toSorted((a, b) => a.rank - b.rank)
    .flatMap((higher) => {
      const lower = entrants[mates[higher.seat] ?? size];
      return lower !== undefined && lower.rank > higher.rank ? [[higher, lower] as const] : [];
    })
    .map(([higher, lower], board) => boardOf(higher, lower, board));
}
