// The bracket of a knockout: every tie of every round, including those that are not yet known.

import { formatOf } from "../../formats/registry.js";
import { isPlayed } from "../../store/settings.js";
import type { Report } from "../report.js";
import { pointsIn } from "../standings.js";
import { gamesIn, reversed } from "../tally.js";

export interface BracketSide {
  readonly name: string;
  /** The engine's place in the seeding, from 1. */
  readonly seed: number;
  /** The engine's points in this tie, or `null` before the first game has ended. */
  readonly points: number | null;
  readonly advances: boolean;
}

export interface BracketTie {
  /** The pairing's number, or `null` for a bye. */
  readonly pairing: number | null;
  /** The upper and the lower engine. An engine is `null` if it is not known yet, or in a bye. */
  readonly sides: readonly (BracketSide | null)[];
  /** How the tie was decided, if the points alone did not decide it. */
  readonly remark: string;
}

export interface BracketRound {
  readonly title: string;
  readonly ties: readonly BracketTie[];
}

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];
const REMARKS = { score: "", "sudden-death": "sudden death", seeding: "the higher seed advances" };

/** Returns the rounds of a knockout, or none for another format. */
export function bracketOf({ settings, players, pairings }: Report): BracketRound[] {
  if (!isPlayed(settings)) return [];
  const seats = new Map(players.map(({ name }, seat) => [name, seat]));
  const byNumber = new Map(pairings.map((pairing) => [pairing.number, pairing]));
  const rounds = formatOf(settings).bracket?.(players.length, ({ number }) =>
    seats.get(byNumber.get(number)?.tie?.winner ?? ""),
  );
  return (rounds ?? []).map((slots, round, all) => ({
    title: LAST_ROUNDS[all.length - 1 - round] ?? `Round ${round + 1}`,
    ties: slots.map((slot) => {
      const pairing = byNumber.get(slot.pairing ?? -1);
      const sideOf = (seat = -1): BracketSide | null => {
        const name = players[seat]?.name;
        if (name === undefined) return null;
        const score = pairing && (pairing.first === name ? pairing : reversed(pairing));
        return {
          name,
          seed: seat + 1,
          points: score === undefined || gamesIn(score) === 0 ? null : pointsIn(score),
          advances: slot.pairing === null || pairing?.tie?.winner === name,
        };
      };
      return {
        pairing: slot.pairing,
        sides: slot.seats.map((seat) => sideOf(seat)),
        remark: REMARKS[pairing?.tie?.decidedBy ?? "score"],
      };
    }),
  }));
}
