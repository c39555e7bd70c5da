// A lenient PDN reader, which accepts what real programs write and returns a checked game.

import { Position } from "../rules/position.js";
import type { Variant } from "../rules/variant.js";
import { InputError } from "../system/errors.js";
import { parseFen } from "./fen.js";
import { movesIn, notesOf } from "./pdn-notes.js";
import { replay, textOf, type Problem } from "./pdn-replay.js";
import { isPlay, moveByMove, type Fault, type GameText } from "./pdn-scanner.js";
import {
  resultIn,
  sameName,
  tagValue,
  variantOf,
  type Tag,
  type WrittenResult,
} from "./pdn-tags.js";
import { firstPlyOf, type Note } from "./pdn-writer.js";
import { replayPlain } from "./plain-replay.js";

export interface CheckedGame extends WrittenResult {
  readonly tags: readonly Tag[];
  readonly start: Position;
  /** The main line, in strict PDN with spaces between. */
  readonly moves: string;
  readonly plies: number;
  readonly end: Position;
  readonly notes: readonly Note[];
  /** A warning about an ambiguous capture, for which the first matching move was chosen. */
  readonly doubt: Fault | undefined;
}

export type Reading =
  | { readonly kind: "game"; readonly game: CheckedGame }
  | { readonly kind: "rejected"; readonly fault: Fault };

/** A program that wraps its lines may break the FEN anywhere, even inside a number. */
function fenTag(tags: readonly Tag[]): string | undefined {
  const tag = tags.find((other) => sameName(other[0], "FEN"));
  return tag && tagValue([["FEN", tag[1].replaceAll("\n", "")]], "FEN");
}

/** A FEN may have `?` as the side to move. The game's first move, if any, then decides the side. */
function startOf(text: GameText, variant: Variant): Position {
  const { tags, items } = text;
  const firstMove = items.findIndex(isPlay);
  const lastSetup = items.findLastIndex(({ kind }) => kind === "setup");
  if (firstMove >= 0 && lastSetup > firstMove) {
    throw new InputError("it sets up a new position in mid-game; split it into two games");
  }
  const setup = lastSetup < 0 ? undefined : items[lastSetup];
  const fen = setup?.kind === "setup" ? setup.text : fenTag(tags);
  if (fen === undefined) return Position.start(variant);
  if (!fen.startsWith("?")) return parseFen(fen, variant);

  const asWhite = parseFen(`W${fen.slice(1)}`, variant);
  const mover = asWhite.pieceAt(
    Number.parseInt(movesIn(moveByMove(text).items)[0]?.text ?? "0", 10),
  );
  return mover?.colour === "black" ? parseFen(`B${fen.slice(1)}`, variant) : asWhite;
}

function playThrough(text: GameText, assumed: Variant): Reading {
  const { tags, terminator } = text;
  const variant = variantOf(tags) ?? assumed;
  if (text.fault !== undefined) return { kind: "rejected", fault: text.fault };

  const start = startOf(text, variant);
  const firstPly = firstPlyOf(start.turn);
  const { result, ownScoring } = resultIn(tags, terminator);

  const plain = replayPlain(start, text.items);
  if (plain !== undefined) {
    const { moves, plies, end, stretches } = plain;
    const notes = notesOf(text.items, [], firstPly, stretches);
    return {
      kind: "game",
      game: { tags, start, moves, plies, end, notes, result, ownScoring, doubt: undefined },
    };
  }

  const { items } = moveByMove(text);
  const written = movesIn(items);
  const located = ({ index, reason }: Problem): Fault => ({
    line: written[index]?.line ?? text.line,
    reason: `move ${Math.floor((firstPly + index) / 2) + 1}: ${reason}`,
  });
  const texts = written.map((move) => move.text);
  const line = replay(start, texts);
  if (line.kind === "illegal") return { kind: "rejected", fault: located(line) };
  const game: CheckedGame = {
    tags,
    start,
    moves: textOf(line.plies),
    plies: line.plies.length,
    end: line.end,
    notes: notesOf(items, line.plies, firstPly),
    result,
    ownScoring,
    doubt: line.doubt === undefined ? undefined : located(line.doubt),
  };
  return { kind: "game", game };
}

/** Checks a scanned game. If its tags name no variant, the variant is `assumed`. */
export function readGame(text: GameText, assumed: Variant): Reading {
  try {
    return playThrough(text, assumed);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: "rejected", fault: { line: text.line, reason: error.message } };
  }
}
