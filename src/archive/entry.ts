// A game from someone's PDN, in the form in which it is stored and later written again.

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
  /**
   * Its run, number and players are filled in when it is stored, because copying so many fields would
   * be slow.
   */
  readonly game: Omit<StoredGame, Assigned> & Record<Assigned, number>;
  readonly names: ByColour<string>;
  /** Equal for games whose tags and moves all match. */
  readonly fingerprint: bigint;
  /** For a result such as `1+ - 1-` or `0-0`, the fingerprint of the same game with the plain result. */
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
