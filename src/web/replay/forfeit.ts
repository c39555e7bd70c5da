// Who forfeited a game and why, split into fields for the page.

import { isClosingComment } from "../../archive/own-comments.js";
import { parseTail, STORED_TAIL } from "../../engines/stderr-tail.js";
import { endedInForfeit, REASONS } from "../../game/ending.js";
import type { Note } from "../../notation/pdn-writer.js";
import type { Colour } from "../../rules/colour.js";
import type { StoredGame } from "../../store/games.js";

export interface Forfeit {
  readonly loser: Colour;
  /** The reason, such as `crash`. `cause` has the details, and may be empty. */
  readonly reason: string;
  readonly cause: string;
  /** The end of the engine's standard error, or empty. */
  readonly stderrTail: string;
}

/** Parses a forfeit's details: the cause, the position, and optionally stderr as a JSON string. */
const DETAIL = new RegExp(
  String.raw`^(.*?); position \S+(?:; ${STORED_TAIL.source})?(?: \(\w+\))?$`,
  "su",
);

/** In a game that was exported and imported, only the closing comment has the reason and the detail. */
function reasonAndDetailOf(
  { reason, detail, termination }: StoredGame,
  notes: readonly Note[],
): string[] {
  if (reason !== null) return [REASONS[reason].words, detail ?? ""];
  const closing = notes.findLast(([, text]) => isClosingComment(text))?.[1] ?? "";
  const fallback = termination === "abandoned" ? "abandoning the game" : (termination ?? "");
  return /: ([^,]*)(?:, (.*))?\}$/s.exec(closing)?.slice(1) ?? [fallback];
}

export function forfeiterOf({ termination, result }: StoredGame): Colour | undefined {
  if (!endedInForfeit({ termination })) return undefined;
  if (result === "2-0") return "black";
  return result === "0-2" ? "white" : undefined;
}

export function forfeitOf(game: StoredGame, notes: readonly Note[]): Forfeit | null {
  const loser = forfeiterOf(game);
  if (loser === undefined) return null;
  const [reason = "", detail = ""] = reasonAndDetailOf(game, notes);
  const [, cause = detail, stderrTail = '""'] = DETAIL.exec(detail) ?? [];
  return { loser, reason, cause, stderrTail: parseTail(stderrTail) };
}
