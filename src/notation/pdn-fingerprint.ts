// The standard form of an imported game's tags, and the fingerprint by which duplicates are found.

import type { Variant } from "../rules/variant.js";
import { fingerprintOf } from "../system/content-hash.js";
import { InputError } from "../system/errors.js";
import { makeSetUp, parseSetUp, withoutCounters } from "./fen.js";
import {
  makeResult,
  onOneLine,
  resultIn,
  sameName,
  variantOf,
  variantTags,
  type Tag,
  type WrittenResult,
} from "./pdn-tags.js";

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

/** A tag's name begins with an ASCII letter, and capital letters sort before `a`. */
function capitalised(name: string): string {
  return name < "a" ? name : name.charAt(0).toUpperCase() + name.slice(1);
}

/** Ignores a FEN's move counters, to match the fingerprints in existing databases. */
export function fingerprintOfGame(tags: readonly Tag[], moves: string): bigint {
  const lines = tags
    .map(([name, value]) => `${name}\n${name === "FEN" ? withoutCounters(value) : value}`)
    .toSorted();
  return fingerprintOf(`${lines.join("\n")}\n${moves}`);
}

/**
 * Release 0.1.0 stored a game as international if it did not recognise the variant's name. Returns
 * such a game's fingerprint in the variant that its tags name, or `null` for any other game.
 */
export function fingerprintInTaggedVariant(
  tags: readonly Tag[],
  moves: string,
  fen: string | null,
): bigint | null {
  try {
    const variant = variantOf(tags) ?? "international";
    if (variant === "international") return null;
    const setUp = makeSetUp(parseSetUp(fen, variant));
    return fingerprintOfGame(strictTags(tags, variant, resultIn(tags, undefined), setUp), moves);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
