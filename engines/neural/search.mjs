// Alpha-beta with iterative deepening. Scores are the network's log-odds, which pass for men.

/** @import { Move, Position } from "./rules.mjs" */
import { setImmediate } from "node:timers/promises";
import { evaluate } from "./network.mjs";
import { captureMoves, legalMoves, play, quietMoves } from "./rules.mjs";

/** Hub scores a win as 100 men, less a hundredth for each ply that it takes. */
const WIN = 100;
const DEEPEST = 64;
const NODES_BETWEEN_POLLS = 512;

export class Search {
  nodes = 0;
  stopped = false;

  /**
   * @param {Float32Array} weights
   * @param {{ depth: number, nodes: number, seconds: number }} limit
   */
  constructor(weights, limit) {
    this.weights = weights;
    this.limit = limit;
    this.deadlineMs = performance.now() + 1000 * limit.seconds;
  }

  /** @type {(position: Position) => Promise<{ move: Move, score: number, depth: number }>} */
  async run(position) {
    let moves = legalMoves(position);
    let best = { move: moves[0], score: 0, depth: 0 };
    for (let depth = 1; depth <= Math.min(this.limit.depth, DEEPEST); depth++) {
      let alpha = -Infinity;
      for (const move of moves) {
        // A long search pauses, so that the engine can read "stop".
        if (this.nodes > NODES_BETWEEN_POLLS) await setImmediate();
        const score = -this.negamax(play(position, move), depth - 1, 1, -Infinity, -alpha);
        // Depth 1 is never cut short, so that there is always a score.
        if (this.stopped && depth > 1) return best;
        if (score <= alpha) continue;
        alpha = score;
        best = { move, score, depth };
      }
      // With the best move first, an unfinished depth can only improve on the one before.
      moves = [best.move, ...moves.filter((move) => move !== best.move)];
    }
    return best;
  }

  /** @type {(position: Position, depth: number, ply: number, alpha: number, beta: number) => number} */
  negamax(position, depth, ply, alpha, beta) {
    if (++this.nodes >= this.limit.nodes) this.stopped = true;
    if (this.nodes % NODES_BETWEEN_POLLS === 0 && performance.now() >= this.deadlineMs)
      this.stopped = true;

    // Quiescence: captures are played out, since the network has learned only quiet positions.
    let moves = captureMoves(position);
    if (moves.length === 0) {
      const hasPieces = position.board.some((piece) => piece * position.turn > 0);
      if (hasPieces && (depth <= 0 || this.stopped)) return evaluate(this.weights, position);
      moves = quietMoves(position);
    }

    let best = ply / 100 - WIN;
    for (const move of moves) {
      best = Math.max(best, -this.negamax(play(position, move), depth - 1, ply + 1, -beta, -alpha));
      alpha = Math.max(alpha, best);
      if (alpha >= beta) break;
    }
    return best;
  }
}
