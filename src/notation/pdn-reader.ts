// A lenient PDN reader: what real programs write goes in, and a checked game comes out.

import { Position } from "../rules/position.js";
import type { Variant } from "../rules/variant.js";
import { InputError } from "../system/errors.js";
import { parseFen } from "./fen.js";
import { movesIn, notesOf } from "./pdn-notes.js";
import { replay, replayPlain, textsOf, type Problem } from "./pdn-replay.js";
import type { Fault, GameText } from "./pdn-scanner.js";
import {
  impliedFen,
  resultIn,
  tagValue,
  variantOf,
  type Tag,
  type WrittenResult,
} from "./pdn-tags.js";
import { firstPlyOf, type Note } from "./pdn-writer.js";

export interface CheckedGame extends WrittenResult {
  readonly tags: readonly Tag[];
  readonly start: Position;
  /** The main line, in strict PDN. */
  readonly moves: readonly string[];
  readonly end: Position;
  readonly notes: readonly Note[];
  /** An ambiguous capture for which the first reading was taken. */
  readonly doubt: Fault | undefined;
}

export type Reading =
  | { readonly kind: "game"; readonly game: CheckedGame }
  | { readonly kind: "rejected"; readonly fault: Fault };

/** A program that wraps its lines may break the FEN anywhere, even inside a number. */
function fenTag(tags: readonly Tag[]): string | undefined {
  const tag = tags.find(([name]) => name.toUpperCase() === "FEN");
  return tag && tagValue([["FEN", tag[1].replaceAll("\n", "")]], "FEN");
}

/** A FEN may leave the side to move open with `?`. The first move then shows it, if there is one. */
function startOf({ tags, items }: GameText, variant: Variant): Position {
  const firstMove = items.findIndex(({ kind }) => kind === "move");
  const lastSetup = items.findLastIndex(({ kind }) => kind === "setup");
  if (firstMove >= 0 && lastSetup > firstMove) {
    throw new InputError("it sets up a new position in mid-game; split it into two games");
  }
  const setup = items[lastSetup];
  const fen = setup?.kind === "setup" ? setup.text : (fenTag(tags) ?? impliedFen(tags));
  if (fen === undefined) return Position.start(variant);
  if (!fen.startsWith("?")) return parseFen(fen, variant);

  const asWhite = parseFen(`W${fen.slice(1)}`, variant);
  const mover = asWhite.pieceAt(Number.parseInt(movesIn(items)[0]?.text ?? "0", 10));
  return mover?.colour === "black" ? parseFen(`B${fen.slice(1)}`, variant) : asWhite;
}

function playThrough(text: GameText, assumed: Variant): Reading {
  const { tags, items, terminator } = text;
  const variant = variantOf(tags) ?? assumed;
  if (text.fault !== undefined) return { kind: "rejected", fault: text.fault };

  const start = startOf(text, variant);
  const firstPly = firstPlyOf(start.turn);
  const written = movesIn(items);
  const located = ({ index, reason }: Problem): Fault => ({
    line: written[index]?.line ?? text.line,
    reason: `move ${Math.floor((firstPly + index) / 2) + 1}: ${reason}`,
  });

  const texts = written.map((move) => move.text);
  const result = resultIn(tags, terminator);

  // Only a variation needs the positions along the way.
  const plain = items.some(({ kind }) => kind === "variation")
    ? undefined
    : replayPlain(start, texts);
  if (plain !== undefined) {
    const notes = notesOf(items, [], firstPly);
    return {
      kind: "game",
      game: { tags, start, moves: plain.moves, end: plain.end, notes, ...result, doubt: undefined },
    };
  }

  const line = replay(start, texts);
  if (line.kind === "illegal") return { kind: "rejected", fault: located(line) };
  const game: CheckedGame = {
    tags,
    start,
    moves: textsOf(line.plies),
    end: line.end,
    notes: notesOf(items, line.plies, firstPly),
    ...result,
    doubt: line.doubt === undefined ? undefined : located(line.doubt),
  };
  return { kind: "game", game };
}

/** Checks a scanned game. One whose tags name no variant is taken to be of `assumed`. */
export function readGame(text: GameText, assumed: Variant): Reading {
  try {
    return playThrough(text, assumed);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: "rejected", fault: { line: text.line, reason: error.message } };
  }
}
