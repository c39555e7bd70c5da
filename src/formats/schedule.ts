// Who plays whom, and how often. Nothing here depends on timing or concurrency, so a run can be
// repeated, and a resumed run can work out what is missing.

import type { OptionValues } from "../engines/options.js";
import type { Player } from "../engines/player.js";
import { parseOpening, playAtRandom } from "../openings/opening.js";
import { deriveSeed } from "../openings/seeds.js";
import { byColour, type ByColour } from "../rules/colour.js";
import type { Game } from "../rules/game.js";
import type { GameSettings, PlaySettings } from "../store/settings.js";
import type { Tally } from "../store/tallies.js";
import { knockoutPairings, tieLength } from "./knockout.js";
import { perturbed } from "./spsa.js";

/** Two engines, by their seats, and the series of pairs between them. */
export interface Pairing {
  readonly number: number;
  /** From 0. Only a knockout has more than one. */
  readonly round: number;
  readonly first: number;
  readonly second: number;
}

export type Tallies = ReadonlyMap<number, Tally>;

export interface ScheduledGame {
  readonly pairing: number;
  /** Games 2n and 2n + 1 are pair n: one opening, with the first engine as White and then Black. */
  readonly number: number;
  readonly seats: ByColour<number>;
  readonly opening: string;
  readonly seed: number;
  /** Values that replace the engines' own for this game. */
  readonly options?: ByColour<OptionValues>;
}

export function inSeat<T>(players: readonly T[], seat: number): T {
  const player = players[seat];
  if (player === undefined) throw new RangeError(`no player in seat ${seat}`);
  return player;
}

/** The pairings known so far. A knockout's later ones depend on the results of its earlier ones. */
export function pairingsOf(settings: PlaySettings, seats: number, tallies: Tallies): Pairing[] {
  if (settings.kind === "knockout") return knockoutPairings(settings, seats, tallies);

  const pairings: Pairing[] = [];
  const hosts = settings.kind === "round-robin" ? seats : 1;
  for (let first = 0; first < hosts; first++) {
    for (let second = first + 1; second < seats; second++) {
      pairings.push({ number: pairings.length, round: 0, first, second });
    }
  }
  return pairings;
}

/** How many pairs a pairing is to have, as far as its results so far can tell. */
export function pairsDue(settings: PlaySettings, tally: Tally | undefined): number {
  if (tally !== undefined && tally.closed !== null) return tally.pairs;
  return settings.kind === "knockout" ? tieLength(settings, tally) : settings.pairs;
}

/** All pairings of a round meet the same openings, which makes their results easier to compare. */
export function scheduleGame(
  settings: PlaySettings,
  openingFor: (pair: number) => string,
  { number: pairing, round, first, second }: Pairing,
  number: number,
  tally: Tally | undefined,
): ScheduledGame {
  const pair = Math.floor(number / 2);
  const { spsa } = settings;
  const seats =
    number % 2 === 0 ? { white: first, black: second } : { white: second, black: first };
  return {
    pairing,
    number,
    seats,
    options:
      spsa &&
      byColour((colour) =>
        perturbed(settings, spsa, tally, pair, seats[colour] === first ? 1 : -1),
      ),
    opening: openingFor(round * (settings.pairs + settings.tieBreakPairs) + pair),
    seed: deriveSeed(settings.seed, pairing, number, 0),
  };
}

/** The game as it stands when the engines take over. */
export function openedGame(
  { variant, randomPlies = 0 }: GameSettings,
  { opening, seed }: ScheduledGame,
): Game {
  const game = parseOpening(opening, variant);
  playAtRandom(game, randomPlies, seed);
  return game;
}

/** Who plays a game, as its fingerprint has it: other values for its options make another engine. */
export function identityWith({ identity }: Player, changes: OptionValues | undefined): string {
  return changes === undefined ? identity : identity + JSON.stringify(changes);
}
