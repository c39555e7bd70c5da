import type { ScheduledGame } from "../game/scheduled-game.js";
import { deriveSeed } from "../openings/seeds.js";
import { byColour } from "../rules/colour.js";
import type { PlaySettings } from "../store/settings.js";
import type { Tally } from "../store/tallies.js";
import type { Pairing, Tallies } from "./format.js";
import { formatOf } from "./registry.js";
import { perturbed } from "./spsa.js";

/** Returns the pairings that are known so far. Later pairings may depend on their results. */
export function pairingsOf(settings: PlaySettings, seats: number, tallies: Tallies): Pairing[] {
  return formatOf(settings).pairings(settings, seats, tallies);
}

export function pairingsToCome(settings: PlaySettings, seats: number, known: number): number {
  return (formatOf(settings).totalPairings?.(settings, seats) ?? known) - known;
}

/** How many game pairs a pairing needs, given its results so far. */
export function pairsDue(settings: PlaySettings, tally: Tally | undefined): number {
  if (tally !== undefined && tally.closed !== null) return tally.pairs;
  return formatOf(settings).pairsDue?.(settings, tally) ?? settings.pairs;
}

/** In the first game of a pair, the first engine has White. */
export function seatsIn({ first, second }: Pairing, number: number): ScheduledGame["seats"] {
  return number % 2 === 0 ? { white: first, black: second } : { white: second, black: first };
}

/** All pairings of a round use the same openings, which makes their results easier to compare. */
export function scheduleGame(
  settings: PlaySettings,
  openingFor: (pair: number) => string,
  pairing: Pairing,
  number: number,
  tally: Tally | undefined,
): ScheduledGame {
  const pair = Math.floor(number / 2);
  const { spsa } = settings;
  const { round, first } = pairing;
  const seats = seatsIn(pairing, number);
  return {
    pairing: pairing.number,
    number,
    seats,
    options:
      spsa &&
      byColour((colour) =>
        perturbed(settings, spsa, tally, pair, seats[colour] === first ? 1 : -1),
      ),
    opening: openingFor(round * (settings.pairs + settings.tieBreakPairs) + pair),
    seed: deriveSeed(settings.seed, pairing.number, number, 0),
  };
}
