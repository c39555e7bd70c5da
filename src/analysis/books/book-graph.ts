// A book to play from, while it grows by drop-out expansion (Thomas Lincke's method). Every legal
// move of a book position has a score. A move that leads out of the book has the score of a search,
// and any other move has the negamax score of the position that it leads to.

import { pliesToEnd } from "../../engines/engine.js";
import { NEARLY_EQUAL } from "../../engines/own-book/scored-moves.js";
import { makeMoveText } from "../../notation/move-text.js";
import { COLOURS, type Colour } from "../../rules/colour.js";
import type { Move } from "../../rules/move.js";
import type { Position } from "../../rules/position.js";

/** A move that loses this many hundredths of a man makes its line drop out one ply sooner. */
const LOSS_PER_PLY = 3;

export interface ScoredMove {
  readonly move: Move;
  readonly text: string;
  /** The key of the position after the move. */
  readonly next: string;
  /** In hundredths of a man, for the side that moves. */
  score: number;
}

export interface BookNode {
  readonly position: Position;
  /** The best move is first, once `backUp` has been called. */
  readonly moves: ScoredMove[];
}

interface Exit {
  readonly from: Position;
  readonly move: ScoredMove;
  readonly cost: number;
}

export class BookGraph {
  private readonly nodes = new Map<string, BookNode>();

  constructor(readonly start: Position) {}

  get size(): number {
    return this.nodes.size;
  }

  at(key: string): BookNode | undefined {
    return this.nodes.get(key);
  }

  /** `scores` has the score of each legal move, in the order of `legalMoves`. */
  add(position: Position, scores: readonly number[]): void {
    const moves = position.legalMoves().map((move, index) => ({
      move,
      text: makeMoveText(position, move),
      next: position.play(move).key,
      score: scores[index] ?? 0,
    }));
    this.nodes.set(position.key, { position, moves });
  }

  /**
   * Updates the scores by negamax, and sorts the moves. Returns the positions in an order where
   * each comes before all that follow from it. No position has a king, so there are no cycles.
   */
  backUp(): BookNode[] {
    const finished = new Set<BookNode>();
    const visit = (node: BookNode): number => {
      if (!finished.has(node)) {
        for (const move of node.moves) {
          const next = this.nodes.get(move.next);
          if (next !== undefined) move.score = 0 - visit(next);
        }
        node.moves.sort((a, b) => b.score - a.score || (a.text < b.text ? -1 : 1));
        finished.add(node);
      }
      return node.moves[0]?.score ?? 0;
    };
    const root = this.nodes.get(this.start.key);
    if (root !== undefined) visit(root);
    return [...finished].toReversed();
  }

  /**
   * Returns up to `count` positions to add next: those that a game is most likely to reach. The
   * cost of a line is its number of plies with a choice, plus what its moves lose.
   */
  nextPositions(count: number): Position[] {
    if (this.size === 0) return [this.start];
    const order = this.backUp();
    const exits = COLOURS.flatMap((colour) => this.exitsFor(colour, order));
    // The order of equal costs must not depend on the order in which positions were added.
    exits.sort((a, b) => a.cost - b.cost || (a.move.next < b.move.next ? -1 : 1));
    const chosen = new Map<string, Position>();
    for (const { from, move } of exits) {
      if (chosen.size === count) break;
      const position = from.play(move.move);
      const goesOn = position.kings === 0 && position.legalMoves().length > 0;
      if (goesOn) chosen.set(move.next, position);
    }
    return [...chosen.values()];
  }

  /** Lists the moves that leave the book, when `owner` plays from it and the opponent plays anything. */
  private exitsFor(owner: Colour, order: readonly BookNode[]): Exit[] {
    const costs = new Map([[this.start.key, 0]]);
    const exits: Exit[] = [];
    for (const { position, moves } of order) {
      const before = costs.get(position.key);
      if (before === undefined) continue;
      const best = moves[0]?.score ?? 0;
      for (const move of moves) {
        const loss = best - move.score;
        if (position.turn === owner && loss > NEARLY_EQUAL) break;
        const cost = before + (moves.length > 1 ? LOSS_PER_PLY : 0) + loss;
        if (this.nodes.has(move.next))
          costs.set(move.next, Math.min(cost, costs.get(move.next) ?? Infinity));
        else if (pliesToEnd(move.score) === undefined) exits.push({ from: position, move, cost });
      }
    }
    return exits;
  }
}
