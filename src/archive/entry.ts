// A game from someone's PDN, in the form in which it is stored and later written again.

import { TERMINATIONS } from "../game/ending.js";
import { makeSetUp, withoutCounters } from "../notation/fen.js";
import { exactDayOf } from "../notation/pdn-dates.js";
import type { CheckedGame } from "../notation/pdn-reader.js";
import type { GameText } from "../notation/pdn-scanner.js";
import {
  makeResult,
  onOneLine,
  parseResult,
  sameName,
  tagValue,
  UNKNOWN_PLAYER,
  variantOf,
  variantTags,
  type Tag,
  type WrittenResult,
} from "../notation/pdn-tags.js";
import type { ByColour } from "../rules/colour.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import type { StoredGame } from "../store/games.js";
import { fingerprintOf } from "../system/content-hash.js";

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
}

/**
 * The tags in their order, with Result, GameType, Variant and FEN added or put into their standard
 * form. This is idempotent, so a game that is exported and imported again is seen as a duplicate.
 */
export function strictTags(
  tags: readonly Tag[],
  variant: Variant,
  { result, ownScoring }: WrittenResult,
  fen: string | null,
): Tag[] {
  const needed: Tag[] = [
    ["Result", ownScoring ?? makeResult(result, variant)],
    ...variantTags(variant),
  ];
  if (fen !== null) needed.push(["FEN", fen]);
  const missing = new Set(needed);

  const strict: Tag[] = [];
  for (const [name, value] of tags) {
    const replacement = needed.find((tag) => sameName(tag[0], name));
    if (replacement !== undefined) {
      if (missing.delete(replacement)) strict.push(replacement);
    } else if (!sameName(name, "FEN") && !sameName(name, "SetUp")) {
      strict.push([capitalised(name), onOneLine(value)]);
    }
  }
  strict.push(...missing);
  return strict;
}

/** A tag's name begins with an ASCII letter, and the capitals come before `a`. */
function capitalised(name: string): string {
  return name < "a" ? name : name.charAt(0).toUpperCase() + name.slice(1);
}

/** A FEN's counters are left out, as they are in the fingerprints of existing databases. */
function fingerprintOfGame(tags: readonly Tag[], moves: string): bigint {
  const lines = tags
    .map(([name, value]) => `${name}\n${name === "FEN" ? withoutCounters(value) : value}`)
    .toSorted();
  return fingerprintOf(`${lines.join("\n")}\n${moves}`);
}

/**
 * The variant and the result as version 0.1.0 reads them. It recognises fewer spellings of each, and
 * both go into the fingerprints by which duplicates are found in its databases.
 */
function legacyReading(
  game: CheckedGame,
  { tags, terminator }: GameText,
  assumed: Variant,
): WrittenResult & { variant: Variant } {
  const name = tagValue(tags, "Variant")?.toLowerCase();
  const known = name === undefined || VARIANTS.some((variant) => variant === name);
  const numbered = (): Variant | undefined =>
    variantOf([["GameType", tagValue(tags, "GameType") ?? ""]]);

  const tagged = tagValue(tags, "Result");
  const closing = terminator?.replace(/^1 ?(?=1\/2-|½-)/, "");
  const result = parseResult(tagged) ?? parseResult(closing) ?? "*";
  return {
    variant: known ? game.start.variant : (numbered() ?? assumed),
    result,
    ownScoring: result === "*" && tagged !== "*" ? tagged : undefined,
  };
}

/**
 * The fingerprint that version 0.1.0 stores for a game, where it may differ from today's. `game` is the
 * reading of `text`, with `assumed` as the variant if its tags name none.
 */
export function legacyFingerprintOf(
  game: CheckedGame,
  text: GameText,
  assumed: Variant,
): bigint | undefined {
  const first = legacyReading(game, text, assumed);
  const { variant } = first;
  if (
    variant === game.start.variant &&
    first.result === game.result &&
    first.ownScoring === game.ownScoring
  )
    return undefined;
  const tags = strictTags(game.tags, variant, first, makeSetUp(game.start));
  return fingerprintOfGame(tags, game.moves);
}

export function archiveEntry(game: CheckedGame): ArchiveEntry {
  const fen = makeSetUp(game.start);
  const tags = strictTags(game.tags, game.start.variant, game, fen);
  const { moves } = game;
  const termination = tagValue(tags, "Termination")?.toLowerCase();
  const tagText = JSON.stringify(tags);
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
      tags: tagText,
      notes: game.notes.length === 0 ? null : JSON.stringify(game.notes),
    },
    names: {
      white: tagValue(tags, "White") ?? UNKNOWN_PLAYER,
      black: tagValue(tags, "Black") ?? UNKNOWN_PLAYER,
    },
    fingerprint: fingerprintOfGame(tags, moves),
  };
}
