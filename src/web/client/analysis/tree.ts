// A game with its variations, as a tree. A tree never changes: each edit gives a new tree that
// shares the untouched branches, so undoing an edit is just keeping the old tree.

import { LIMITS } from "../../../input/limits.js";
import { makeFen, makeStartFen } from "../../../notation/fen.js";
import type { Tag } from "../../../notation/pdn-tags.js";
import { Game } from "../../../rules/game.js";
import { sameMove, type Move } from "../../../rules/move.js";
import type { Position } from "../../../rules/position.js";
import { InputError } from "../../../system/errors.js";
import { moveView, type MoveView } from "../../board-view.js";

export const MAX_PLIES = 2000;
export const MAX_MOVES = 20_000;

/** A position. The comments of the first position come before the game's first move. */
export interface Node {
  readonly position: Position;
  readonly fen: string;
  readonly comments: readonly string[];
  /** The main continuation comes first, and the variations follow. */
  readonly children: readonly MoveNode[];
}

/** A move, and the position after it. */
export interface MoveNode extends Node {
  readonly move: MoveView;
  /** Marks such as `?!`, and numeric annotation glyphs such as `$14`. */
  readonly glyphs: readonly string[];
  /** The comments before the move, with which a variation may begin. */
  readonly preface: readonly string[];
}

export interface Tree extends Node {
  readonly tags: readonly Tag[];
}

/** For each ply, the index of the child that is played. */
export type Path = readonly number[];

/** A tree, and the position in it that the board shows. */
export interface Place {
  readonly tree: Tree;
  readonly path: Path;
}

export function treeFrom(start: Position, tags: readonly Tag[] = []): Tree {
  return { position: start, fen: makeStartFen(start), comments: [], children: [], tags };
}

export function nodeAfter(before: Position, move: Move): MoveNode {
  const position = before.play(move);
  const notes = { comments: [], glyphs: [], preface: [] };
  return { position, fen: makeFen(position), move: moveView(before, move), children: [], ...notes };
}

/** The moves along a path, as far as they exist. */
export function nodesAlong({ tree, path }: Place): MoveNode[] {
  const nodes: MoveNode[] = [];
  for (const index of path) {
    const child = (nodes.at(-1) ?? tree).children[index];
    if (child === undefined) break;
    nodes.push(child);
  }
  return nodes;
}

export function nodeAt(place: Place): Node {
  return nodesAlong(place).at(-1) ?? place.tree;
}

/** The main continuation of a position, to its end. */
export function mainLineOf(node: Node): MoveNode[] {
  const nodes: MoveNode[] = [];
  for (let [next] = node.children; next !== undefined; [next] = next.children) nodes.push(next);
  return nodes;
}

export function gameAlong(tree: Tree, nodes: readonly MoveNode[]): Game {
  return new Game(tree.position).after(...nodes.map(({ move }) => move));
}

function countMoves({ children }: Node): number {
  return children.reduce((sum, child) => sum + 1 + countMoves(child), 0);
}

export function checkSize(moves: number, plies: number): void {
  if (plies > MAX_PLIES) throw new InputError(`a line is limited to ${MAX_PLIES} plies`);
  if (moves > MAX_MOVES)
    throw new InputError(`an analysis is limited to ${MAX_MOVES} moves, with its variations`);
}

type Change = Partial<Pick<MoveNode, "comments" | "children" | "glyphs" | "preface">>;

/** Changes the node at the end of the path. */
export function changed({ tree, path }: Place, change: Change): Tree {
  function below<Kind extends Node>(node: Kind, ply: number): Kind {
    if (ply === path.length) return { ...node, ...change };
    const children = node.children.map((child, index) =>
      index === path[ply] ? below(child, ply + 1) : child,
    );
    return { ...node, children };
  }
  return below(tree, 0);
}

/** Plays moves. A move that the tree has is followed, and any other becomes the last variation. */
export function play(place: Place, moves: readonly Move[]): Place {
  let { tree, path } = place;
  let node = nodeAt(place);
  for (const [played, move] of moves.entries()) {
    const index = node.children.findIndex((child) => sameMove(child.move, move));
    const known = node.children[index];
    if (known !== undefined) {
      [node, path] = [known, [...path, index]];
      continue;
    }
    const added = moves.slice(played);
    checkSize(countMoves(tree) + added.length, path.length + added.length);
    const end = [...path, ...added.map((_, ply) => (ply === 0 ? node.children.length : 0))];
    if (end.filter(Boolean).length > LIMITS.variationNesting)
      throw new InputError(`variations are limited to ${LIMITS.variationNesting} levels`);
    const children = [...node.children, ...lineFrom(node.position, added)];
    return { tree: changed({ tree, path }, { children }), path: end };
  }
  return { tree, path };
}

function lineFrom(before: Position, [move, ...rest]: readonly Move[]): MoveNode[] {
  if (move === undefined) return [];
  const node = nodeAfter(before, move);
  return [{ ...node, children: lineFrom(node.position, rest) }];
}

/** Only a variation has a preface, so the preface of a new main move joins the comments before it. */
function withChildren(place: Place, [main, ...others]: readonly MoveNode[]): Tree {
  return changed(place, {
    comments: [...nodeAt(place).comments, ...(main?.preface ?? [])],
    children: main === undefined ? [] : [{ ...main, preface: [] }, ...others],
  });
}

/** Deletes the move at the end of the path, and everything after it. */
export function remove({ tree, path }: Place): Place {
  const parent = { tree, path: path.slice(0, -1) };
  const children = nodeAt(parent).children.filter((_, index) => index !== path.at(-1));
  return { tree: withChildren(parent, children), path: parent.path };
}

/** Swaps the innermost variation on the path with the line from which it branches. */
export function promote(place: Place): Place {
  const { tree, path } = place;
  const ply = path.findLastIndex((index) => index > 0);
  if (ply < 0) return place;
  const parent = { tree, path: path.slice(0, ply) };
  const all = nodeAt(parent).children;
  const chosen = all.filter((_, index) => index === path[ply]);
  const children = [...chosen, ...all.filter((child) => !chosen.includes(child))];
  return { tree: withChildren(parent, children), path: path.with(ply, 0) };
}

export function makeMainLine(place: Place): Place {
  return place.path.some(Boolean) ? makeMainLine(promote(place)) : place;
}
