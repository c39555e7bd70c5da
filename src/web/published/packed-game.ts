// The compact form of a published game. Only the first position is stored, and the others are
// computed from the moves. Search data is stored by column, which compresses better.

import type { MoveView } from "../board-view.js";
import type { GameView } from "../replay/game-view.js";
import type { AnnotatedMove, Line } from "../replay/lines.js";

type Annotations = Omit<AnnotatedMove, "move" | "fen">;

/**
 * `king` is 1 if the piece is a king after the move. The browser cannot work that out, as it has no
 * rules code.
 */
type PackedMove = readonly [
  text: string,
  king: 0 | 1,
  jumps?: Pick<MoveView, "captures" | "route">,
  annotations?: Annotations,
];

export interface PackedGame extends Omit<
  GameView,
  "fens" | "moves" | "legal" | "lines" | "searches"
> {
  readonly start: string;
  readonly lines: readonly (Omit<Line, "moves"> & { readonly moves: readonly PackedMove[] })[];
  readonly searches: Record<"score" | "depth" | "nodes", (number | null)[]> & { timeMs: number[] };
}

const NO_ANNOTATIONS: Annotations = {
  marks: [],
  comment: "",
  clockMs: null,
  spentMs: null,
  commands: [],
  variations: [],
};

function packMove({ move, fen, ...annotations }: AnnotatedMove): PackedMove {
  const { text, to, captures, route } = move;
  const king = new RegExp(`K${to}\\b`).test(fen) ? 1 : 0;
  if (JSON.stringify(annotations) !== JSON.stringify(NO_ANNOTATIONS))
    return [text, king, { captures, route }, annotations];
  return captures.length > 0 ? [text, king, { captures, route }] : [text, king];
}

export function packGame({ fens, moves: _moves, legal: _legal, ...game }: GameView): PackedGame {
  const column = (key: "score" | "depth" | "nodes"): (number | null)[] =>
    game.searches.map((search) => search[key] ?? null);
  return {
    ...game,
    start: fens[0] ?? "",
    lines: game.lines.map((line) => ({ ...line, moves: line.moves.map(packMove) })),
    searches: {
      score: column("score"),
      depth: column("depth"),
      nodes: column("nodes"),
      timeMs: game.searches.map(({ timeMs }) => timeMs),
    },
  };
}

/** Applies a move to a FEN in the format that `makeStartFen` writes, and drops its counters. */
function fenAfter(fen: string, { from, to, captures }: MoveView, king: 0 | 1): string {
  const [turn, ...lists] = fen.split(":");
  const squareOf = (piece: string): number => Number(piece.replace("K", ""));
  const after = lists.slice(0, 2).map((list) => {
    const colour = list.charAt(0);
    const pieces = list
      .slice(1)
      .split(",")
      .filter((piece) => piece !== "" && ![from, ...captures].includes(squareOf(piece)));
    if (colour === turn) pieces.push(`${king === 1 ? "K" : ""}${to}`);
    return colour + pieces.toSorted((a, b) => squareOf(a) - squareOf(b)).join();
  });
  return [turn === "W" ? "B" : "W", ...after].join(":");
}

export function unpackGame({ start, searches, ...game }: PackedGame): GameView {
  const lines: Line[] = [];
  // Each line's positions from the start of the game. A variation always comes after its parent line.
  const positions: string[][] = [];
  for (const line of game.lines) {
    const fens = positions[line.parent ?? -1]?.slice(0, line.fork + 1) ?? [start];
    const moves = line.moves.map(([text, king, jumps, annotations = NO_ANNOTATIONS]) => {
      const squares = text.split(/[-x]/).map(Number);
      const [from, to] = [squares[0] ?? 0, squares.at(-1) ?? 0];
      const move = { from, to, text, captures: [], route: [to], ...jumps };
      const fen = fenAfter(fens.at(-1) ?? start, move, king);
      fens.push(fen);
      return { ...annotations, move, fen };
    });
    positions.push(fens);
    lines.push({ ...line, moves });
  }
  return {
    ...game,
    lines,
    fens: positions[0] ?? [start],
    moves: lines[0]?.moves.map(({ move }) => move) ?? [],
    legal: [],
    searches: searches.timeMs.map((timeMs, ply) => ({
      score: searches.score[ply] ?? undefined,
      depth: searches.depth[ply] ?? undefined,
      nodes: searches.nodes[ply] ?? undefined,
      timeMs,
    })),
  };
}
