// Explains why a move in a problem is wrong, with the line by which the opponent answers it.

import { makeLineText } from "../../notation/move-text.js";
import { COLOUR_NAMES } from "../../rules/colour.js";
import type { Game } from "../../rules/game.js";
import type { Move } from "../../rules/move.js";
import type { Judgement } from "./attempt.js";

/** Asks an engine for its best line. */
export type LineSearch = (
  game: Game,
  limit: { readonly nodes: number },
) => Promise<{ readonly line: readonly Move[] }>;

export interface Refutation {
  readonly feedback: string;
  /** The moves after the wrong move, in PDN. */
  readonly line: readonly string[];
}

export const VERDICTS = {
  draws: "That only draws.",
  loses: "That loses.",
  unproved: "No win can be proved after that.",
} as const;

const SEARCH_LIMIT = { nodes: 100_000 };
const SHOWN_PLIES = { draws: 3, loses: 7, unproved: 3 } as const;

/** Returns the first plies of a line, and any captures after them, so that no exchange is cut in half. */
function firstPlies(line: readonly Move[], plies: number): readonly Move[] {
  const end = line.findIndex(({ captures }, ply) => ply >= plies && captures.length === 0);
  return end < 0 ? line : line.slice(0, end);
}

/** `after` is the game after the wrong move. Where the solver has proved nothing, an engine finds the line. */
export async function refute(
  after: Game,
  { why, line: proved }: Extract<Judgement, { kind: "wrong" }>,
  search: LineSearch,
): Promise<Refutation> {
  const moves = why === "unproved" ? (await search(after, SEARCH_LIMIT)).line : proved;
  const line = makeLineText(after.position, firstPlies(moves, SHOWN_PLIES[why]));
  const [reply, ...rest] = line;
  const sequel = rest.length === 0 ? "" : `, and then ${rest.join(" ")}`;
  const answer =
    reply === undefined ? "" : ` ${COLOUR_NAMES[after.position.turn]} answers ${reply}${sequel}.`;
  return { feedback: `${VERDICTS[why]}${answer} Try again.`, line };
}
