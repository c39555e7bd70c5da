// Pairs one round of a Swiss event by minimum-cost matching. With an odd number of engines, a dummy
// is added, and the engine that is paired with it has the bye.

import { inSeat } from "../../game/scheduled-game.js";
import { sum } from "../../stats/counts.js";
import { cheapestMatching, nextMatching, type Cost, type Matching } from "./matching.js";
import type { Board } from "./round-by-round.js";

export interface SwissState {
  readonly rounds: number;
  /** Whether each pairing is a single game. Only then do colours matter. */
  readonly single: boolean;
  /** Each engine's points, in the order of the run's list of engines. */
  readonly points: readonly number[];
  readonly earlier: readonly (readonly Board[])[];
}

/** The penalties for a pairing, largest first. Each is meant to outweigh all smaller ones. */
const COSTS = {
  /**
   * An engine would get the same colour three times in a row, or would have three more games with
   * one colour than with the other.
   */
  colourClash: 1e13,
  /** For the engine that gets the bye: the penalty for each score group below its own. */
  byeAbove: 1e10,
  /** Multiplied by the square of the distance between the two engines, counted in score groups. */
  scoreGap: 1e6,
  /**
   * Both engines prefer the same colour. This is multiplied by the weaker preference's strength.
   */
  colourDenied: 1e4,
  /** Both engines are in the same half of their score group. */
  sameHalf: 100,
};
const MAX_STEPS = 90;

interface Entrant {
  readonly seat: number;
  /** The rank, from 0, by points. Engines with equal points keep their order in the run's list. */
  readonly rank: number;
  /** The index of the engine's score group, from the highest. */
  readonly step: number;
  /** The number of engines with the same score. */
  readonly level: number;
  readonly upperHalf: boolean;
  /** The colour history, latest first: 1 for a game with White, and -1 for a game with Black. */
  readonly colours: readonly number[];
  /** The preference for White, from 3 (must have White) to -3 (must have Black). */
  readonly claim: number;
}

function claimAfter(colours: readonly number[]): number {
  const [last = 0, beforeLast = 0] = colours;
  const excess = sum(colours);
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
  // Within a score group, the upper half should play the lower half. Engines from different groups
  // should be close to each other in rank.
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

/**
 * White goes to the engine with the stronger preference for White, or else to the engine that had
 * Black the last time that their colours differed. In round 1, colours alternate by board.
 */
function boardOf(higher: Entrant, lower: Entrant, board: number): Board {
  const differed = higher.colours.find((colour, ago) => colour === -(lower.colours[ago] ?? 0));
  const lead =
    higher.claim - lower.claim ||
    sum(lower.colours) - sum(higher.colours) ||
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

/** Pairs a round. The leaders' board comes first. */
export function drawSwissRound(state: SwissState): Board[] {
  const entrants = entrantsOf(state);
  const size = entrants.length + (entrants.length % 2);
  const earlier = state.earlier.map((boards) => matchingOf(boards, size));
  const cost = costsAmong(entrants);
  // If the look-ahead fails to find a pairing, allow a rematch rather than have no round.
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
