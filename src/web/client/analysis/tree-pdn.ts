// Reads a tree from a scanned PDN game, and writes it as PDN.

import { makeSetUp } from "../../../notation/fen.js";
import { movesIn, plainText } from "../../../notation/pdn-notes.js";
import { readGame } from "../../../notation/pdn-reader.js";
import { replay, type Ply } from "../../../notation/pdn-replay.js";
import { moveByMove, type Fault, type GameText, type Item } from "../../../notation/pdn-scanner.js";
import { makeResult, sameName, tagValue, variantTags } from "../../../notation/pdn-tags.js";
import {
  firstPlyOf,
  makeComment,
  makeMovetext,
  makePdn,
  type Note,
} from "../../../notation/pdn-writer.js";
import type { Position } from "../../../rules/position.js";
import type { Variant } from "../../../rules/variant.js";
import { InputError } from "../../../system/errors.js";
import { byMove, textsOf } from "../../replay/items.js";
import { checkSize, nodeAfter, treeFrom, type MoveNode, type Node, type Tree } from "./tree.js";

/** The tags that are written from the first position, so the tree does not keep them. */
const POSITION_TAGS = ["GameType", "Variant", "FEN", "SetUp"];

export interface ReadTree {
  readonly tree: Tree;
  /** What could not be read as it was written. */
  readonly warnings: readonly string[];
}

function faultText({ line, reason }: Fault): string {
  return `line ${line}: ${reason}`;
}

function countMoves(items: readonly Item[]): number {
  return items.reduce(
    (sum, item) =>
      sum + (item.kind === "variation" ? countMoves(item.items) : Number(item.kind === "move")),
    0,
  );
}

/** Two marks in a row would read as one, so a move keeps the first, and others become comments. */
function glyphsIn(part: readonly Item[]): { glyphs: string[]; spare: string[] } {
  const all = textsOf(part, "glyph");
  const marks = all.filter((glyph) => !glyph.startsWith("$"));
  const numeric = all.filter((glyph) => glyph.startsWith("$"));
  return { glyphs: [...marks.slice(0, 1), ...numeric], spare: marks.slice(1) };
}

/** The comments before a line's first move. A variation there replaces no move, so it is text too. */
function prefaceOf(items: readonly Item[]): string[] {
  return (byMove(items)[0] ?? []).flatMap((item) => {
    if (item.kind === "variation") return plainText(item.items);
    return item.kind === "setup" ? [] : item.text;
  });
}

class TreeReader {
  readonly warnings: string[] = [];

  /** Returns the first move of a line, followed by the variations that replace that move. */
  line(items: readonly Item[], plies: readonly Ply[], fork: number): MoveNode[] {
    checkSize(0, fork + plies.length);
    const parts = byMove(items).slice(1);
    const choices = plies.map(({ before, move }, index) => {
      const part = parts[index] ?? [];
      const { glyphs, spare } = glyphsIn(part);
      const comments = [...spare];
      const variations: MoveNode[] = [];
      for (const item of part) {
        if (item.kind === "comment") comments.push(item.text);
        if (item.kind !== "variation" || item.items.length === 0) continue;
        const nodes = this.variation(item.items, before, fork + index);
        if (nodes.length === 0) comments.push(plainText(item.items));
        variations.push(...nodes);
      }
      return { node: { ...nodeAfter(before, move), glyphs, comments }, variations };
    });
    return choices.reduceRight<MoveNode[]>(
      (children, { node, variations }) => [{ ...node, children }, ...variations],
      [],
    );
  }

  /** Returns no moves if the variation cannot be played. */
  private variation(items: readonly Item[], start: Position, fork: number): MoveNode[] {
    const written = movesIn(items);
    if (written.length === 0 || items.some(({ kind }) => kind === "setup")) return [];
    const line = replay(start, textsOf(items, "move"));
    const problem = line.kind === "illegal" ? line : line.doubt;
    if (problem !== undefined) {
      const fault = { line: written[problem.index]?.line ?? 0, reason: problem.reason };
      this.warnings.push(`${faultText(fault)}; that variation is kept as a comment`);
    }
    if (line.kind === "illegal" || problem !== undefined) return [];
    return this.line(items, line.plies, fork).map((node, index) =>
      index === 0 ? { ...node, preface: prefaceOf(items) } : node,
    );
  }
}

/** Throws an `InputError` with the line of the file if the main line cannot be played. */
export function readTree(text: GameText, assumed: Variant): ReadTree {
  const { items } = moveByMove(text);
  checkSize(countMoves(items), movesIn(items).length);
  const reading = readGame(text, assumed);
  if (reading.kind === "rejected") throw new InputError(faultText(reading.fault));
  const { start, doubt, result, ownScoring } = reading.game;

  const tags = text.tags.filter(([name]) => !POSITION_TAGS.some((own) => sameName(own, name)));
  // The writer ends every game with `*`, so a result that only follows the moves becomes a tag.
  const written = ownScoring ?? makeResult(result, start.variant);
  if (written !== "*" && (tagValue(tags, "Result") ?? "*") === "*") {
    const index = tags.findIndex(([name]) => sameName(name, "Result"));
    tags.splice(index < 0 ? tags.length : index, 1, ["Result", written]);
  }

  const reader = new TreeReader();
  if (doubt !== undefined) reader.warnings.push(`${faultText(doubt)}; the first was chosen`);
  const main = replay(start, textsOf(items, "move"));
  const children = reader.line(items, main.kind === "legal" ? main.plies : [], 0);
  const tree = { ...treeFrom(start, tags), comments: prefaceOf(items), children };
  return { tree, warnings: reader.warnings };
}

/** The line that begins with the first of `choices`. The others are variations of that move. */
function lineText(choices: Node["children"], firstPly: number): { moves: string; notes: Note[] } {
  const moves: string[] = [];
  const notes: Note[] = [];
  const note = (text: string): number => notes.push([moves.length, text]);
  for (let [node, ...others] = choices; node !== undefined; [node, ...others] = node.children) {
    node.preface.map(makeComment).forEach(note);
    const ply = firstPly + moves.length;
    moves.push(node.move.text);
    [...node.glyphs, ...node.comments.map(makeComment)].forEach(note);
    for (const other of others) {
      const variation = lineText([other], ply);
      note(`(${makeMovetext(variation.moves, variation.notes, ply)})`);
    }
  }
  return { moves: moves.join(" "), notes };
}

export function writeTree({ position, tags, comments, children }: Tree): string {
  const fen = makeSetUp(position);
  const { moves, notes } = lineText(children, firstPlyOf(position.turn));
  return makePdn({
    tags: [
      ...tags,
      ...variantTags(position.variant),
      ...(fen === null ? [] : [["FEN", fen] as const]),
    ],
    firstToMove: position.turn,
    moves,
    notes: [...comments.map((text): Note => [0, makeComment(text)]), ...notes],
  });
}
