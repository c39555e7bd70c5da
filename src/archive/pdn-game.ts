// A game as the library returns and accepts it: plain data with everything that its PDN contains.

import { makeSetUp, makeStartFen } from "../notation/fen.js";
import { splitMoves } from "../notation/move-text.js";
import { strictTags } from "../notation/pdn-fingerprint.js";
import { readGame, type CheckedGame } from "../notation/pdn-reader.js";
import type { Item } from "../notation/pdn-scanner.js";
import { scanText } from "../notation/pdn-stream.js";
import { variantOf, type Result, type Tag } from "../notation/pdn-tags.js";
import { makePdn, type Note } from "../notation/pdn-writer.js";
import type { Variant } from "../rules/variant.js";
import { InputError, quoted } from "../system/errors.js";

export interface Annotation {
  /** The number of plies before the annotation, so 0 is before the first move. */
  readonly ply: number;
  readonly kind: "comment" | "glyph" | "variation";
  /** A comment without its braces, a glyph such as `!?` or `$4`, or a variation in parentheses. */
  readonly text: string;
}

export interface PdnGame {
  /** The tags by name, such as `White` or `Event`. If a tag is repeated, the first value is used. */
  readonly tags: Readonly<Record<string, string>>;
  readonly variant: Variant;
  /** The position before the first move. */
  readonly fen: string;
  /** The main line, in PDN notation. */
  readonly moves: readonly string[];
  readonly result: Result;
  readonly annotations: readonly Annotation[];
}

/** A game to write. The fields `variant`, `fen` and `result` override the matching tags. */
export interface PdnGameInput extends Partial<PdnGame> {
  readonly moves: readonly string[];
}

function annotationOf([ply, text]: Note): Annotation {
  if (text.startsWith("{")) return { ply, kind: "comment", text: text.slice(1, -1) };
  return { ply, kind: text.startsWith("(") ? "variation" : "glyph", text };
}

export function tagsAndAnnotations(
  tags: readonly Tag[],
  notes: readonly Note[],
): Pick<PdnGame, "tags" | "annotations"> {
  const byName = new Map<string, string>();
  for (const [name, value] of tags) if (!byName.has(name)) byName.set(name, value);
  return { tags: Object.fromEntries(byName), annotations: notes.map(annotationOf) };
}

export function pdnGameOf(game: CheckedGame): PdnGame {
  const { start, moves, result, notes } = game;
  const tags = strictTags(game.tags, start.variant, game, makeSetUp(start));
  return {
    ...tagsAndAnnotations(tags, notes),
    variant: start.variant,
    fen: makeStartFen(start),
    moves: splitMoves(moves),
    result,
  };
}

/** A glyph or a variation is itself PDN, so it is scanned to make sure that it contains nothing else. */
function itemOf({ kind, text }: Annotation): Item {
  if (kind === "comment") return { kind, text };
  const [game, ...others] = scanText(`1. 32-28 ${text}`);
  const [, item, ...rest] = game?.items ?? [];
  if (item?.kind === kind && game?.fault === undefined && rest.length + others.length === 0)
    return item;
  throw new InputError(`annotations: ${quoted(text)} is not a ${kind}`);
}

/** Returns a game's moves and annotations as one list, in the format of the PDN scanner. */
export function itemsOf({ fen, moves, annotations = [] }: PdnGameInput): Item[] {
  const setUp: Item[] = fen === undefined ? [] : [{ kind: "setup", text: fen, line: 1 }];
  const byPly = [setUp, ...moves.map((text): Item[] => [{ kind: "move", text, line: 1 }])];
  for (const annotation of annotations) {
    const items = byPly[annotation.ply];
    if (items === undefined)
      throw new InputError(`annotations: ply ${annotation.ply} is after the last move`);
    items.push(itemOf(annotation));
  }
  return byPly.flat();
}

function tagsOf({ tags = {}, variant }: PdnGameInput): Tag[] {
  const all = Object.entries(tags);
  if (variant === undefined || variant === variantOf(all)) return all;
  return all.filter(([name]) => !/^(GameType|Variant)$/i.test(name));
}

/** Writes a game as strict PDN, after checking its moves with the PDN reader. */
export function pdnTextOf(input: PdnGameInput): string {
  const reading = readGame(
    { line: 1, tags: tagsOf(input), items: itemsOf(input), terminator: "*", fault: undefined },
    input.variant ?? "international",
  );
  if (reading.kind === "rejected") throw new InputError(reading.fault.reason);
  const { game } = reading;
  if (game.doubt !== undefined) throw new InputError(game.doubt.reason);

  const { start, moves, notes } = game;
  const { result = game.result } = input;
  const ownScoring = result === game.result ? game.ownScoring : undefined;
  const tags = strictTags(game.tags, start.variant, { result, ownScoring }, makeSetUp(start));
  return makePdn({ tags, firstToMove: start.turn, moves, notes });
}
