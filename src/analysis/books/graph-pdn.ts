// Writes a growing book as PDN with variations, and reads it back. The file holds the whole state,
// so it is also the checkpoint of a build.

import { makeScoreComment, readBookMoves } from "../../engines/own-book/scored-moves.js";
import { makeFen } from "../../notation/fen.js";
import { makeMoveText } from "../../notation/move-text.js";
import type { GameText } from "../../notation/pdn-scanner.js";
import { variantTags, type Tag } from "../../notation/pdn-tags.js";
import { firstPlyOf, makeTag } from "../../notation/pdn-writer.js";
import type { Move } from "../../rules/move.js";
import { Position } from "../../rules/position.js";
import { BookGraph, type BookNode, type ScoredMove } from "./book-graph.js";

/** Readers limit the size and the nesting of a game. Lines past these go on in games of their own. */
const GAME_MOVES = 50_000;
const GAME_PLIES = 100;

function gameTags({ position }: BookNode, isFirst: boolean, own: readonly Tag[]): Tag[] {
  const common: Tag[] = [
    ["Event", "Opening book"],
    ["Result", "*"],
    ...variantTags(position.variant),
  ];
  return isFirst ? [...common, ...own] : [...common, ["FEN", makeFen(position)]];
}

/**
 * Writes the book with one move on each line, and with the best moves as the main line. A position's
 * moves are written once, where it first appears. `tags` go in the first game.
 */
export function makeGraphPdn(graph: BookGraph, tags: readonly Tag[]): string {
  const roots = graph.backUp().slice(0, 1);
  const claimed = new Set(roots);
  const lines: string[] = [];
  let gameStart = 0;

  const addMove = ({ text, score }: ScoredMove, ply: number, prefix: string): void => {
    const number = `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? "." : "..."}`;
    lines.push(`${prefix}${number} ${text} ${makeScoreComment(score)}`);
  };
  /** Reserves the position after a move for this game, unless it is written elsewhere. */
  const claim = ({ next }: ScoredMove, ply: number): BookNode | undefined => {
    const node = graph.at(next);
    if (node === undefined || claimed.has(node)) return undefined;
    claimed.add(node);
    if (ply < GAME_PLIES && lines.length - gameStart < GAME_MOVES) return node;
    roots.push(node);
    return undefined;
  };
  const addMoves = (node: BookNode | undefined, ply: number): void => {
    const [best, ...others] = node?.moves ?? [];
    if (best === undefined) return;
    addMove(best, ply, "");
    const mainLine = claim(best, ply);
    for (const other of others) {
      addMove(other, ply, "(");
      addMoves(claim(other, ply), ply + 1);
      lines.push(`${lines.pop()})`);
    }
    addMoves(mainLine, ply + 1);
  };

  for (const [index, root] of roots.entries()) {
    lines.push(...gameTags(root, index === 0, tags).map(makeTag), "");
    gameStart = lines.length;
    addMoves(root, firstPlyOf(root.position.turn));
    lines.push("*", "");
  }
  return lines.join("\n");
}

/** A move that is missing gets the score 0. Compare the text of the result to find such damage. */
export function readGraphPdn(games: Iterable<GameText>, file: string): BookGraph {
  const { variant, positions } = readBookMoves(games, file);
  const graph = new BookGraph(Position.start(variant));
  for (const { position, moves } of positions.values()) {
    if (position.kings !== 0) continue;
    const scoreOf = (move: Move): number => moves.get(makeMoveText(position, move))?.score ?? 0;
    graph.add(position, position.legalMoves().map(scoreOf));
  }
  return graph;
}
