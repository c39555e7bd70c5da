// A stored game as the library returns it: its PDN, and the other fields that the database has.

import { withSearches } from "../archive/imported-searches.js";
import { tagsAndAnnotations, type PdnGame } from "../archive/pdn-game.js";
import type { Reason } from "../game/ending.js";
import { unpackSearches } from "../game/searches.js";
import { makeFen } from "../notation/fen.js";
import { splitMoves } from "../notation/move-text.js";
import { UNKNOWN_PLAYER } from "../notation/pdn-tags.js";
import { Position } from "../rules/position.js";
import type { DescribedGame } from "./export-games.js";

/** The search data of one move. A value that the engine did not report is `null`. */
export interface MoveSearch {
  /** In hundredths of a man, for the side that moved. */
  readonly score: number | null;
  readonly depth: number | null;
  readonly nodes: number | null;
  readonly seconds: number;
}

export interface ArchivedGame extends PdnGame {
  readonly run: number;
  /**
   * The index, in the run's report, of the pairing (the series of games between two engines).
   * `number` is the game's index within that pairing. Both start at 0.
   */
  readonly pairing: number;
  readonly number: number;
  readonly white: string;
  readonly black: string;
  readonly plies: number;
  /** As in PDN's Termination tag. */
  readonly termination: string | null;
  /** `null` for an imported game. */
  readonly reason: Reason | null;
  /**
   * Whether reports include this game. They leave out a pair of games that repeats an earlier game,
   * that came after the match was decided, or that still waits for an earlier pair.
   */
  readonly counted: boolean;
  /** One for each of `moves`: `null` for a move of the opening, or where no search is known. */
  readonly searches: readonly (MoveSearch | null)[];
}

/** @internal */
export function archivedGame({ game, names, tags, notes }: DescribedGame): ArchivedGame {
  const { run, pairing, number, result, plies, termination, reason, variant } = game;
  const moves = splitMoves(game.moves);
  const { searches: packed, openingPlies } = withSearches(game);
  const searches = (packed === null ? [] : unpackSearches(packed)).map(
    ({ score = null, depth = null, nodes = null, timeMs }) => ({
      score,
      depth,
      nodes,
      seconds: timeMs / 1000,
    }),
  );
  return {
    run,
    pairing,
    number,
    white: names.get(game.white) ?? UNKNOWN_PLAYER,
    black: names.get(game.black) ?? UNKNOWN_PLAYER,
    result,
    plies,
    termination,
    reason,
    counted: game.standing === "counted",
    variant,
    fen: game.fen ?? makeFen(Position.start(variant)),
    moves,
    ...tagsAndAnnotations(tags, notes),
    searches: moves.map((_, ply) => searches[ply - openingPlies] ?? null),
  };
}
