// A game from someone's PDN, in the form in which it is stored and later written again.

import { TERMINATIONS } from "../game/ending.js";
import { makeSetUp } from "../notation/fen.js";
import type { CheckedGame } from "../notation/pdn-reader.js";
import type { GameText } from "../notation/pdn-scanner.js";
import {
  makeResult,
  onOneLine,
  parseResult,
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

export interface ArchiveEntry {
  readonly game: Omit<StoredGame, "run" | "number" | "white" | "black">;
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
  const needed = new Map<string, Tag | null>([
    ["result", ["Result", ownScoring ?? makeResult(result, variant)]],
    ...variantTags(variant).map((tag): [string, Tag] => [tag[0].toLowerCase(), tag]),
    ["fen", fen === null ? null : ["FEN", fen]],
    ["setup", null],
  ]);

  const strict: Tag[] = [];
  for (const [name, value] of tags) {
    const key = name.toLowerCase();
    const replacement = needed.get(key);
    if (replacement === undefined) {
      strict.push([name.charAt(0).toUpperCase() + name.slice(1), onOneLine(value)]);
    } else if (replacement !== null) {
      strict.push(replacement);
      needed.set(key, null);
    }
  }
  return [...strict, ...[...needed.values()].filter((tag) => tag !== null)];
}

/** A Date tag as `YYYY-MM-DD`, or `null` if it is incomplete or its day and month could be swapped. */
function dayOf(date = ""): string | null {
  const yearFirst = /^(\d{4})[./-](\d\d?)[./-](\d\d?)\b/.exec(date)?.slice(1);
  const dayFirst = /^(1[3-9]|[23]\d)[./-](\d\d?)[./-](\d{4})\b/.exec(date)?.slice(1).toReversed();
  return (yearFirst ?? dayFirst)?.map((part) => part.padStart(2, "0")).join("-") ?? null;
}

function fingerprintOfGame(tags: readonly Tag[], moves: string): bigint {
  const lines = tags.map((tag) => tag.join("\n")).toSorted();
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
  const type = tagValue(tags, "GameType");
  const unnamed = type === undefined ? assumed : (variantOf([["GameType", type]]) ?? assumed);
  const known = name === undefined || VARIANTS.some((variant) => variant === name);

  const tagged = tagValue(tags, "Result");
  const closing = terminator?.replace(/^1 ?(?=1\/2-|½-)/, "");
  const result = parseResult(tagged) ?? parseResult(closing) ?? "*";
  return {
    variant: known ? game.start.variant : unnamed,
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
  const { variant, ...first } = legacyReading(game, text, assumed);
  if (
    variant === game.start.variant &&
    first.result === game.result &&
    first.ownScoring === game.ownScoring
  )
    return undefined;
  const tags = strictTags(game.tags, variant, first, makeSetUp(game.start));
  return fingerprintOfGame(tags, game.moves.join(" "));
}

export function archiveEntry(game: CheckedGame): ArchiveEntry {
  const fen = makeSetUp(game.start);
  const tags = strictTags(game.tags, game.start.variant, game, fen);
  const moves = game.moves.join(" ");
  const termination = tagValue(tags, "Termination")?.toLowerCase();
  const tagText = JSON.stringify(tags);
  return {
    game: {
      pairing: 0,
      standing: "counted",
      result: game.result,
      termination: TERMINATIONS.find((known) => known === termination) ?? null,
      reason: null,
      date: dayOf(tagValue(tags, "Date")),
      variant: game.start.variant,
      plies: game.moves.length,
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
