// Gives a tree the form in which the replay's score sheet and graph take a game.

import { markOf, remarksIn } from "../../replay/comments.js";
import type { AnnotatedMove, Line } from "../../replay/lines.js";
import type { Cursor, ShownGame } from "../replay/cursor.js";
import { reviewScoreOf } from "./annotations.js";
import { mainLineOf, type Node, type Path, type Tree } from "./tree.js";

export interface TreeView extends ShownGame {
  /** For each line, the path to its first move. It is empty for the main line. */
  readonly forks: readonly Path[];
}

function makeView(tree: Tree): TreeView {
  const lines: Line[] = [];
  const forks: Path[] = [];

  /** Adds the line that begins with child number `first` of `from`, and returns its index. */
  function add(from: Node, before: Path, first: number, parent: number | null): number {
    const head = from.children[first];
    const opening = parent === null ? from.comments : (head?.preface ?? []);
    const moves: AnnotatedMove[] = [];
    const comment = remarksIn(opening, from.position.turn).comment;
    const index = lines.push({ parent, fork: before.length, comment, moves }) - 1;
    forks.push(parent === null ? [] : [...before, first]);

    const path = [...before];
    let previous = from;
    for (const node of head === undefined ? [] : [head, ...mainLineOf(head)]) {
      const chosen = node === head ? first : 0;
      const others = chosen === 0 ? previous.children.slice(1) : [];
      const variations = others.map((_, other) => add(previous, path, other + 1, index));
      const remarks = remarksIn(node.comments, previous.position.turn);
      const { move, fen, glyphs } = node;
      moves.push({ move, fen, marks: glyphs.map(markOf), ...remarks, variations });
      path.push(chosen);
      previous = node;
    }
    return index;
  }

  add(tree, [], 0, null);
  const main = mainLineOf(tree);
  return {
    lines,
    forks,
    fens: [tree.fen, ...main.map(({ fen }) => fen)],
    moves: main.map(({ move }) => move),
    plies: main.length,
    openingPlies: 0,
    searches: [],
    clocksMs: [],
    reviewScores: main.map(reviewScoreOf),
  };
}

const views = new WeakMap<Tree, TreeView>();

export function viewOf(tree: Tree): TreeView {
  const view = views.get(tree) ?? makeView(tree);
  views.set(tree, view);
  return view;
}

export function pathOf({ forks }: TreeView, { line, ply }: Cursor): Path {
  return Array.from({ length: ply }, (_, index) => forks[line]?.[index] ?? 0);
}

export function cursorOf({ forks }: TreeView, path: Path): Cursor {
  const length = path.findLastIndex(Boolean) + 1;
  const line = forks.findIndex(
    (fork) => fork.length === length && fork.every((index, ply) => index === path[ply]),
  );
  return { line, ply: path.length };
}
