// Finds exact results from the tablebase and by proof search. It never uses an evaluation.

import { makeFen } from "../notation/fen.js";
import { COLOURS, opposite, type Colour } from "../rules/colour.js";
import { Game } from "../rules/game.js";
import { rulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";
import type { Move } from "../rules/move.js";
import { tablebaseHost, type Tablebase } from "./tablebase.js";

export interface Budget {
  readonly nodes?: number;
  readonly ms?: number;
}

export interface Solution {
  /** The result from the point of view of the side to move. */
  readonly result: "win" | "draw" | "loss" | "unknown";
  /** The moves to the end of a won or lost game. A line from the proof search may not be the shortest. */
  readonly line: readonly Move[];
  readonly nodes: number;
}

/** What the solver must prove for one side: a win, or at least a draw. */
export interface Goal {
  readonly side: Colour;
  readonly drawSuffices: boolean;
}

export interface SolverOptions {
  /** If false, the solver ignores the draw rules, and finds the theoretical result. */
  readonly drawRules?: boolean;
  readonly stopRequested?: () => boolean;
}

const FIRST_SLICE_NODES = 20_000;
const DRAWN_LINE_PLIES = 10;

/** The budget for proving a position again after the transposition table has lost its proof. */
const REPROOF: Budget = { nodes: 50_000_000 };

export class Solver {
  private readonly kernel: Kernel;
  private readonly drawRules: boolean;
  private readonly stopRequested: () => boolean;
  private nodes = 0;

  constructor(
    private readonly tablebase: Tablebase,
    { drawRules = true, stopRequested = () => false }: SolverOptions = {},
  ) {
    this.drawRules = drawRules;
    this.stopRequested = stopRequested;
    this.kernel = new Kernel(rulesKernel(), { ...tablebaseHost(tablebase), stopRequested });
  }

  /**
   * Probes the tablebase, ignoring the 25-move rule. Returns the number of plies to the end (odd
   * for a win), `"draw"`, or `undefined` if the tablebase lacks the position.
   */
  lookUp(game: Game): number | "draw" | undefined {
    this.kernel.follow(game);
    const entry = this.kernel.exports.probe(this.tablebase.pieces, this.drawRules);
    if (entry < 0) return undefined;
    return entry === 0 ? "draw" : entry - 1;
  }

  /**
   * Whether a repetition may spoil the tablebase's win. The shortest win repeats nothing by itself,
   * but it may pass through a position that the game has had twice already.
   */
  mayRepeat(game: Game): boolean {
    const plies = this.lookUp(game);
    if (typeof plies !== "number") return false;
    const earlier = new Game(game.start);
    const seen = new Set<string>();
    return game.moves.some((move, ply) => {
      const fen = makeFen(earlier.position);
      const isRepeated = seen.has(fen) && earlier.position.pieces === game.position.pieces;
      const then = isRepeated ? this.lookUp(earlier) : undefined;
      seen.add(fen);
      earlier.play(move);
      // The same side wins if both games would end on a ply of the same parity.
      return (
        typeof then === "number" &&
        then < plies &&
        (ply + then + game.moves.length + plies) % 2 === 0
      );
    });
  }

  /** Tries to prove the goal. Returns the proof's length in plies, or `undefined` if it fails. */
  prove(
    game: Game,
    { side, drawSuffices }: Goal,
    { nodes = Infinity, ms = Infinity }: Budget,
  ): number | undefined {
    const { exports } = this.kernel;
    this.kernel.follow(game);
    exports.setGoal(COLOURS.indexOf(side), drawSuffices, this.drawRules, this.tablebase.pieces);
    const plies = exports.proveGoal(nodes, ms);
    this.nodes += exports.searchNodes();
    return plies < 0 ? undefined : plies;
  }

  /**
   * Finds the result, without the moves. It tries to prove a win, a loss and a draw in turn,
   * because any of them may be the easiest. The budget doubles in each round.
   */
  judge(game: Game, { nodes = Infinity, ms = Infinity }: Budget): Solution["result"] {
    const { turn } = game.position;
    const deadline = performance.now() + ms;
    const mostNodes = this.nodes + nodes;
    const safe = new Set<Colour>();
    for (let slice = FIRST_SLICE_NODES; ; slice *= 2) {
      const before = this.nodes;
      const shown = (side: Colour, drawSuffices: boolean, share: number): boolean => {
        const budget = {
          nodes: Math.max(0, Math.min(share * slice, mostNodes - this.nodes)),
          ms: deadline - performance.now(),
        };
        return this.prove(game, { side, drawSuffices }, budget) !== undefined;
      };
      // A win gets the largest budget, because users mostly ask about positions that look won.
      if (!safe.has(opposite(turn)) && shown(turn, false, 8)) return "win";
      if (!safe.has(turn) && shown(opposite(turn), false, 1)) return "loss";
      for (const side of COLOURS) if (!safe.has(side) && shown(side, true, 1)) safe.add(side);
      if (safe.size === 2) return "draw";
      const spent =
        this.nodes === before || this.nodes >= mostNodes || performance.now() >= deadline;
      if (spent || this.stopRequested()) return "unknown";
    }
  }

  solve(game: Game, budget: Budget): Solution {
    const before = this.nodes;
    const result = this.judge(game, budget);
    const { turn } = game.position;
    let end = game;
    if (result === "draw") end = this.drawnLine(game);
    else if (result !== "unknown")
      end = this.winningLine(game, result === "win" ? turn : opposite(turn));
    const line = end.moves.slice(game.moves.length);
    return { result, line, nodes: this.nodes - before };
  }

  /**
   * Returns the game after the tablebase's winning line. If the 25-move rule would end that line in
   * a draw, a line from the proof search is played instead.
   */
  private winningLine(from: Game, side: Colour): Game {
    const byProof = (game: Game): Move | undefined =>
      this.provenMove(game, { side, drawSuffices: false });
    const end = this.playOut(from, (game) => this.tablebaseMove(game) ?? byProof(game));
    return !this.drawRules || end.outcome()?.winner === side ? end : this.playOut(from, byProof);
  }

  private drawnLine(from: Game): Game {
    const next = (game: Game): Move | undefined =>
      game.moves.length - from.moves.length < DRAWN_LINE_PLIES
        ? this.provenMove(game, { side: game.position.turn, drawSuffices: true })
        : undefined;
    return this.playOut(from, next);
  }

  private playOut(from: Game, next: (game: Game) => Move | undefined): Game {
    const game = from.after();
    const isOver = (): boolean =>
      this.drawRules ? game.outcome() !== null : game.position.legalMoves().length === 0;
    for (let move; !isOver() && (move = next(game)) !== undefined;) game.play(move);
    return game;
  }

  private tablebaseMove(game: Game): Move | undefined {
    const plies = this.lookUp(game);
    if (typeof plies !== "number") return undefined;
    return game.position.legalMoves().find((move) => this.lookUp(game.after(move)) === plies - 1);
  }

  /** Returns the move that reaches the goal soonest or, for the defender, delays it longest. */
  private provenMove(game: Game, goal: Goal): Move | undefined {
    const known = (): { move: Move; plies: number }[] =>
      game.position.legalMoves().flatMap((move) => {
        const plies = this.prove(game.after(move), goal, { nodes: 0 });
        return plies === undefined ? [] : { move, plies };
      });
    let moves = known();
    for (const move of moves.length > 0 || goal.drawSuffices ? [] : game.position.legalMoves()) {
      if (this.prove(game.after(move), goal, REPROOF) === undefined) continue;
      moves = known();
      break;
    }
    const byLength = moves.toSorted((a, b) => a.plies - b.plies);
    return byLength.at(game.position.turn === goal.side ? 0 : -1)?.move;
  }
}
