// Converts a review to PDN marks, comments and variations, for the export and the replay page.

import { pliesToEnd } from "../../engines/engine.js";
import { splitMoves } from "../../notation/move-text.js";
import { makeComment, makeMovetext, type Note } from "../../notation/pdn-writer.js";
import { whitePlays } from "../../results/tally.js";
import { fixed, signed } from "../../results/wording/numbers.js";
import { byColour } from "../../rules/colour.js";
import type { StoredGame } from "../../store/games.js";
import type { Review } from "../../store/reviews.js";
import { LossTally, mistakeIn, type MistakeMark } from "./marks.js";

const NAMES: Record<MistakeMark, string> = { "?!": "Dubious", "?": "Mistake", "??": "Blunder" };

/** These two patterns recognise a review's comments in a game that was exported and imported again. */
const SUMMARY = /^\{Reviewed by .* Mean loss in men: White \S+, Black \S+\}$/s;
const VERDICT = /^\{(Dubious|Mistake|Blunder): from .+ to .+\. [\dx-]+ was better\.\}$/;

const STRENGTH_MARK = /^([!?]+|\$[1-6])$/;

/** The score is from White's point of view, as everywhere in the replay. */
function scoreWords(forWhite: number): string {
  if (pliesToEnd(forWhite) === undefined) return signed(forWhite / 100, 2);
  return `a win for ${forWhite > 0 ? "White" : "Black"}`;
}

function summaryOf(game: StoredGame, { name, limit, moves }: Review): string {
  const { white, black } = byColour((colour) => {
    const tally = new LossTally();
    for (const [ply, judgement] of moves.entries())
      if (judgement !== null && whitePlays(game, ply) === (colour === "white"))
        tally.add(judgement);
    return fixed(tally.meanLoss && tally.meanLoss / 100, 2);
  });
  return makeComment(
    `Reviewed by ${name} at ${limit}. Mean loss in men: White ${white}, Black ${black}.`,
  );
}

/** Removes the notes of an earlier review, so that a game never shows two reviews. */
function withoutReview(notes: readonly Note[]): readonly Note[] {
  const dropped = new Set<Note | undefined>();
  for (const [index, note] of notes.entries()) {
    const [ply, text] = note;
    if (ply === 0 && SUMMARY.test(text)) dropped.add(note);
    const name = VERDICT.exec(text)?.[1];
    if (name === undefined) continue;
    const mark = Object.entries(NAMES).find(([, each]) => each === name)?.[0];
    dropped.add(note).add(notes.find((other) => other[0] === ply && other[1] === mark));
    const next = notes[index + 1];
    if (next?.[0] === ply && next[1].startsWith("(")) dropped.add(next);
  }
  return notes.filter((note) => !dropped.has(note));
}

/** Adds a review's notes to the game's existing notes. A move that already has a mark keeps it. */
export function withReview(game: StoredGame, notes: readonly Note[], review: Review): Note[] {
  const own = withoutReview(notes);
  const firstPly = whitePlays(game, 0) ? 0 : 1;
  const before: Note[] = [[0, summaryOf(game, review)]];
  const after: Note[] = [];
  for (const [index, judgement] of review.moves.entries()) {
    const mistake = judgement === null ? undefined : mistakeIn(judgement);
    if (mistake === undefined) continue;
    const { mark, best, score, line } = mistake;
    const [ply, sign] = [index + 1, whitePlays(game, index) ? 1 : -1];
    if (!own.some(([at, text]) => at === ply && STRENGTH_MARK.test(text))) before.push([ply, mark]);
    const change = `from ${scoreWords(sign * best)} to ${scoreWords(sign * score)}`;
    after.push(
      [ply, `{${NAMES[mark]}: ${change}. ${splitMoves(line)[0]} was better.}`],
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
