// The tags, comments and marks of a tree: the user's own, and those that a review adds.

import { mistakeIn } from "../../../analysis/review/marks.js";
import {
  isSummary,
  markOfVerdict,
  STRENGTH_MARK,
  summaryText,
  verdictText,
  type NamedReview,
} from "../../../analysis/review/notes.js";
import { parseMoveText, splitMoves } from "../../../notation/move-text.js";
import { sameName } from "../../../notation/pdn-tags.js";
import { Game } from "../../../rules/game.js";
import { sameMove, type Move } from "../../../rules/move.js";
import type { Position } from "../../../rules/position.js";
import { markOf } from "../../replay/comments.js";
import { changed, nodeAt, play, type MoveNode, type Node, type Place, type Tree } from "./tree.js";

/**
 * A review's score for White, in men. It is not `%eval`, because programs disagree on which side
 * that is for.
 */
const REVIEW_SCORE = /^\[%review (-?\d+\.\d\d)\]$/;

const BRACKETED_COMMAND = /\[%\w+[^[\]]*\]/g;

export function reviewScoreOf({ comments }: Node): number | null {
  const [men] = comments.flatMap((comment) => REVIEW_SCORE.exec(comment)?.[1] ?? []);
  return men === undefined ? null : Math.round(100 * Number(men));
}

function isOfReview(comment: string): boolean {
  const note = `{${comment}}`;
  return REVIEW_SCORE.test(comment) || isSummary(note) || markOfVerdict(note) !== undefined;
}

/** A review's comments, and those that only have commands such as a clock, are not edited as text. */
function isEditable(comment: string): boolean {
  const onlyCommands = comment.replaceAll(BRACKETED_COMMAND, "").trim() === "";
  return !onlyCommands && !isOfReview(comment);
}

export function commentOf({ comments }: Node): string {
  return comments.filter(isEditable).join(" ");
}

export function withComment(place: Place, text: string): Tree {
  const others = nodeAt(place).comments.filter((comment) => !isEditable(comment));
  return changed(place, { comments: text.trim() === "" ? others : [text, ...others] });
}

/** An empty value removes the tag. */
export function withTag(tree: Tree, name: string, value: string): Tree {
  const index = tree.tags.findIndex(([other]) => sameName(other, name));
  const added = value === "" ? [] : [[name, value] as const];
  return { ...tree, tags: tree.tags.toSpliced(index < 0 ? tree.tags.length : index, 1, ...added) };
}

/** The symbol, such as `?!`, with which a move is rated. */
export function strengthOf({ glyphs }: MoveNode): string | undefined {
  const glyph = glyphs.find((each) => STRENGTH_MARK.test(each));
  return glyph && markOf(glyph).symbol;
}

export function glyphsWith({ glyphs }: MoveNode, strength: string | undefined): string[] {
  const others = glyphs.filter((glyph) => !STRENGTH_MARK.test(glyph));
  return strength === undefined ? others : [strength, ...others];
}

function movesOf(start: Position, line: string): readonly Move[] {
  const game = new Game(start);
  for (const text of splitMoves(line)) game.play(parseMoveText(game.position, text));
  return game.moves;
}

/**
 * Adds a review of the line `moves`, as far as the tree still has it. It replaces the comments and
 * marks of an earlier review. The user's own stay, and so do all variations.
 */
export function withReview(start: Tree, moves: readonly Move[], review: NamedReview): Tree {
  const summary = summaryText(review, start.position.turn).slice(1, -1);
  const own = ({ comments }: Node): string[] => comments.filter((text) => !isOfReview(text));
  let tree = changed({ tree: start, path: [] }, { comments: [...own(start), summary] });
  const path: number[] = [];
  for (const [ply, move] of moves.entries()) {
    const parent = nodeAt({ tree, path });
    const index = parent.children.findIndex((child) => sameMove(child.move, move));
    const node = parent.children[index];
    if (node === undefined) break;

    const judgement = review.moves[ply] ?? undefined;
    const mistake = judgement && mistakeIn(judgement);
    const sign = parent.position.turn === "white" ? 1 : -1;
    const comments = own(node);
    if (mistake !== undefined) {
      tree = play({ tree, path }, movesOf(parent.position, mistake.line)).tree;
      comments.push(verdictText(mistake, sign).slice(1, -1));
    }
    if (judgement !== undefined)
      comments.push(`[%review ${((sign * judgement.score) / 100).toFixed(2)}]`);
    const strength = strengthOf(node);
    const isOwnMark =
      strength !== undefined &&
      !node.comments.some((comment) => markOfVerdict(`{${comment}}`) === strength);
    const glyphs = isOwnMark ? node.glyphs : glyphsWith(node, mistake?.mark);
    path.push(index);
    tree = changed({ tree, path }, { comments, glyphs });
  }
  return tree;
}
