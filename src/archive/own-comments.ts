// The comments that `export` writes. The importer uses them to recognise damarena's own games.

import { REASONS } from "../game/ending.js";
import type { Result } from "../notation/pdn-tags.js";
import { makeComment } from "../notation/pdn-writer.js";
import type { StoredGame } from "../store/games.js";

/** Marks the end of the opening. It is written only if the first engine move has no comment. */
export const END_OF_OPENING = "{end of the opening}";

const OUTCOMES: Record<Result, string> = {
  "2-0": "White wins",
  "1-1": "Draw",
  "0-2": "Black wins",
  "*": "Unfinished",
};

export function closingComment({ result, reason, detail, standing }: StoredGame): string {
  const why = reason === null ? "" : `: ${REASONS[reason].words}`;
  const particulars = detail === null ? "" : `, ${detail.replace(/\s+/g, " ")}`;
  return makeComment(
    `${OUTCOMES[result]}${why}${particulars}${standing === "counted" ? "" : ` (${standing})`}`,
  );
}

const CLOSING_WORDS = Object.values(OUTCOMES).flatMap((outcome) =>
  Object.values(REASONS).map(({ words }) => `{${outcome}: ${words}`),
);

export function isClosingComment(text: string): boolean {
  return CLOSING_WORDS.some((start) => text.startsWith(start));
}

/** Shortens a game's final comment to the outcome and the reason. Other comments are unchanged. */
export function withoutDetail(comment: string): string {
  const words = CLOSING_WORDS.find((start) => comment.startsWith(`${start}, `));
  return words === undefined ? comment : `${words}}`;
}
