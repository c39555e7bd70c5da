// A knockout. Engines are seeded in the order given, and the top seeds get any byes. If a match
// ends with equal scores, extra pairs of games are played until one engine leads. If the scores are
// still equal after the last extra pair, the higher seed wins.

import type { PlaySettings } from "../store/settings.js";
import type { Tally } from "../store/tallies.js";
import {
  TOURNAMENT_ENGINES,
  type BracketSlot,
  type Format,
  type Pairing,
  type Tallies,
  type TieResult,
} from "./format.js";

export const DEFAULT_TIE_BREAK_PAIRS = 10;

function tieLength({ pairs, tieBreakPairs }: PlaySettings, tally: Tally | undefined): number {
  if (tally === undefined || tally.pairs < pairs) return pairs;
  const goesOn = tally.wins === tally.losses && tally.pairs < pairs + tieBreakPairs;
  return goesOn ? tally.pairs + 1 : tally.pairs;
}

/** The winner of a knockout match, or `undefined` if undecided. `first` is the higher seed. */
function tieResult(settings: PlaySettings, tally: Tally | undefined): TieResult | undefined {
  if (tally === undefined) return undefined;
  if (tally.closed === null && tally.pairs < tieLength(settings, tally)) return undefined;
  if (tally.wins === tally.losses) return { winner: "first", decidedBy: "seeding" };
  return {
    winner: tally.wins > tally.losses ? "first" : "second",
    decidedBy: tally.pairs > settings.pairs ? "sudden-death" : "score",
  };
}

/** Returns the engine indexes in bracket order, arranged so that the best seeds meet last. */
function seeding(seats: number): number[] {
  let places = [0];
  while (places.length < seats) {
    const last = 2 * places.length - 1;
    places = places.flatMap((seat) => [seat, last - seat]);
  }
  return places;
}

function bracket(
  seats: number,
  winnerOf: (pairing: Pairing) => number | undefined,
): BracketSlot[][] {
  const rounds: BracketSlot[][] = [];
  let number = 0;
  let field: (number | undefined)[] = seeding(seats);
  for (let round = 0; field.length > 1; round++) {
    const places = field;
    const slots = Array.from({ length: places.length / 2 }, (_, tie): BracketSlot => {
      const [a, b] = [places[2 * tie], places[2 * tie + 1]];
      const isBye = b !== undefined && b >= seats;
      return isBye
        ? { pairing: null, seats: [a, undefined] }
        : { pairing: number++, seats: [a, b] };
    });
    rounds.push(slots);
    field = slots.map(({ pairing, seats: [a, b] }) => {
      if (pairing === null) return a;
      if (a === undefined || b === undefined) return undefined;
      return winnerOf({ number: pairing, round, first: Math.min(a, b), second: Math.max(a, b) });
    });
  }
  return rounds;
}

/**
 * Returns the pairings whose two engines are known. The final comes last in the list, and appears
 * only when all other matches are decided.
 */
function followDraw(settings: PlaySettings, seats: number, tallies: Tallies): Pairing[] {
  const pairings: Pairing[] = [];
  bracket(seats, (pairing) => {
    pairings.push(pairing);
    const result = tieResult(settings, tallies.get(pairing.number));
    return result === undefined ? undefined : pairing[result.winner];
  });
  return pairings;
}

export const knockout: Format = {
  command: "tournament",
  help: "knockout, seeded in the order given",
  title: (names, list) => `knockout of ${list(names)}`,
  engines: TOURNAMENT_ENGINES,
  refusesSprt:
    "a knockout tie needs a winner, which an SPRT does not give; set its length with pairs",
  refusesExtension: "a knockout cannot be extended: its later rounds rest on the earlier results",
  ownSettings: ({ tieBreakPairs = DEFAULT_TIE_BREAK_PAIRS }) => ({ tieBreakPairs }),
  pairings: followDraw,
  totalPairings: (_settings, seats) => seats - 1,
  pairsDue: tieLength,
  merits: [({ eliminatedIn }) => eliminatedIn ?? Number.MAX_SAFE_INTEGER, ({ share }) => share],
  roundOf: (pairing, seats) =>
    bracket(seats, () => undefined).findIndex((slots) =>
      slots.some((slot) => slot.pairing === pairing),
    ),
  bracket,
  tieResult,
};
