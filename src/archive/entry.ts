// Converts an imported PDN game to the form in which it is stored.

import { TERMINATIONS } from "../game/ending.js";
import { makeSetUp } from "../notation/fen.js";
import { exactDayOf } from "../notation/pdn-dates.js";
import { fingerprintOfGame, strictTags } from "../notation/pdn-fingerprint.js";
import type { CheckedGame } from "../notation/pdn-reader.js";
import { tagValue, UNKNOWN_PLAYER } from "../notation/pdn-tags.js";
import type { ByColour } from "../rules/colour.js";
import type { StoredGame } from "../store/games.js";

type Assigned = "run" | "number" | "white" | "black";

export interface ArchiveEntry {
  /** The importer sets `run`, `number` and the players in place, because a copy would be slow. */
  readonly game: Omit<StoredGame, Assigned> & Record<Assigned, number>;
  readonly names: ByColour<string>;
  /** A hash that is equal for games with the same tags and moves. */
  readonly fingerprint: bigint;
  /**
   * If the result is unusual (`1+ - 1-`, `0-0`), the hash that the game would have with a standard
   * result. A stored game with either hash makes this game a duplicate.
   */
  readonly plainFingerprint: bigint | undefined;
}

export function archiveEntry(game: CheckedGame): ArchiveEntry {
  const fen = makeSetUp(game.start);
  const tags = strictTags(game.tags, game.start.variant, game, fen);
  const { moves } = game;
  const termination = tagValue(tags, "Termination")?.toLowerCase();
  const plain = { result: game.result, ownScoring: undefined };
  return {
    game: {
      run: 0,
      pairing: 0,
      number: 0,
      standing: "counted",
      white: 0,
      black: 0,
      result: game.result,
      termination: TERMINATIONS.find((known) => known === termination) ?? null,
      reason: null,
      date: exactDayOf(tags),
      variant: game.start.variant,
      plies: game.plies,
      openingPlies: 0,
      fen,
      moves,
      searches: null,
      detail: null,
      worker: null,
      timeFactor: null,
      tags: JSON.stringify(tags),
      notes: game.notes.length === 0 ? null : JSON.stringify(game.notes),
    },
    names: {
      white: tagValue(tags, "White") ?? UNKNOWN_PLAYER,
      black: tagValue(tags, "Black") ?? UNKNOWN_PLAYER,
    },
    fingerprint: fingerprintOfGame(tags, moves),
    plainFingerprint:
      game.ownScoring === undefined
        ? undefined
        : fingerprintOfGame(strictTags(tags, game.start.variant, plain, fen), moves),
  };
}
