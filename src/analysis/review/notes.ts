// Converts a review to PDN marks, comments and variations, for the export and the replay page.

import { pliesToEnd } from "../../engines/engine.js";
import { splitMoves } from "../../notation/move-text.js";
import { firstPlyOf, makeComment, makeMovetext, type Note } from "../../notation/pdn-writer.js";
import { fixed, signed } from "../../results/wording/numbers.js";
import { byColour, type Colour } from "../../rules/colour.js";
import type { StoredGame } from "../../store/games.js";
import type { Review } from "../../store/reviews.js";
import { LossTally, mistakeIn, type MarkedMove, type MistakeMark } from "./marks.js";

const NAMES: Record<MistakeMark, string> = { "?!": "Dubious", "?": "Mistake", "??": "Blunder" };

/** These two patterns recognise a review's comments in a game that was exported and imported again. */
const SUMMARY = /^\{Reviewed by .* Mean loss in men: White \S+, Black \S+\}$/s;
const VERDICT = /^\{(Dubious|Mistake|Blunder): from .+ to .+\. [\dx-]+ was better\.\}$/;

export const STRENGTH_MARK = /^([!?]+|\$[1-6])$/;

/** The score is from White's point of view, as everywhere in the replay. */
function scoreWords(forWhite: number): string {
  if (pliesToEnd(forWhite) === undefined) return signed(forWhite / 100, 2);
  return `a win for ${forWhite > 0 ? "White" : "Black"}`;
}

export type NamedReview = Pick<Review, "name" | "limit" | "moves">;

/** The comment with which a reviewed game begins. `first` is the side that moves first. */
export function summaryText({ name, limit, moves }: NamedReview, first: Colour): string {
  const { white, black } = byColour((colour) => {
    const tally = new LossTally();
    for (const [ply, judgement] of moves.entries())
      if (judgement !== null && (ply % 2 === 0) === (colour === first)) tally.add(judgement);
    return fixed(tally.meanLoss && tally.meanLoss / 100, 2);
  });
  return makeComment(
    `Reviewed by ${name} at ${limit}. Mean loss in men: White ${white}, Black ${black}.`,
  );
}

export function isSummary(note: string): boolean {
  return SUMMARY.test(note);
}

/** The comment on a mistake. `sign` is 1 for a move by White, and -1 for one by Black. */
export function verdictText({ mark, best, score, line }: MarkedMove, sign: number): string {
  const change = `from ${scoreWords(sign * best)} to ${scoreWords(sign * score)}`;
  return `{${NAMES[mark]}: ${change}. ${splitMoves(line)[0]} was better.}`;
}

/** If the note is a comment that `verdictText` wrote, returns the mark that goes with it. */
export function markOfVerdict(note: string): string | undefined {
  const name = VERDICT.exec(note)?.[1];
  return Object.entries(NAMES).find(([, each]) => each === name)?.[0];
}

/** Removes the notes of an earlier review, so that a game never shows two reviews. */
function withoutReview(notes: readonly Note[]): readonly Note[] {
  const dropped = new Set<Note | undefined>();
  for (const [index, note] of notes.entries()) {
    const [ply, text] = note;
    if (ply === 0 && isSummary(text)) dropped.add(note);
    const mark = markOfVerdict(text);
    if (mark === undefined) continue;
    dropped.add(note).add(notes.find((other) => other[0] === ply && other[1] === mark));
    const next = notes[index + 1];
    if (next?.[0] === ply && next[1].startsWith("(")) dropped.add(next);
  }
  return notes.filter((note) => !dropped.has(note));
}

/** Adds a review's notes to the game's existing notes. A move that already has a mark keeps it. */
export function withReview(
  game: Pick<StoredGame, "fen" | "plies">,
  notes: readonly Note[],
  review: NamedReview,
): Note[] {
  const own = withoutReview(notes);
  const first = game.fen?.startsWith("B") === true ? "black" : "white";
  const firstPly = firstPlyOf(first);
  const before: Note[] = [[0, summaryText(review, first)]];
  const after: Note[] = [];
  for (const [index, judgement] of review.moves.entries()) {
    const mistake = judgement === null ? undefined : mistakeIn(judgement);
    if (mistake === undefined) continue;
    const { mark, line } = mistake;
    const [ply, sign] = [index + 1, (firstPly + index) % 2 === 0 ? 1 : -1];
    if (!own.some(([at, text]) => at === ply && STRENGTH_MARK.test(text))) before.push([ply, mark]);
    after.push(
      [ply, verdictText(mistake, sign)],
      [ply, `(${makeMovetext(line, [], firstPly + index)})`],
    );
  }
  // The comment that says how the game ended stays last.
  const last = own.at(-1);
  const closing = last?.[0] === game.plies && last[1].startsWith("{") ? [last] : [];
  return [...before, ...own.slice(0, own.length - closing.length), ...after, ...closing].toSorted(
    ([a], [b]) => a - b,
  );
}
