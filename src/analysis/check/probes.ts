// Generates the positions of `engine check`. The seed is fixed, so every check asks the same ones.

import { Game } from "../../rules/game.js";
import { sameMove, type Move } from "../../rules/move.js";
import { Position } from "../../rules/position.js";
import { setOf, type Square } from "../../rules/squares.js";
import type { Variant } from "../../rules/variant.js";
import { fixedRandom } from "../../stats/fixed-random.js";
import {
  captureRays,
  isFarRow,
  KING,
  MAN,
  predictedBoard,
  predictedMoves,
  SQUARES,
  type Board,
  type Mistake,
  type Side,
} from "./mistakes.js";
import {
  KING_RUNS,
  OTHER_MOVES,
  rulesToCheck,
  SIMPLE_MOVES,
  type Layout,
  type Rule,
} from "./rules.js";

/** A question for the engine: what do you play after these moves from this board? */
export interface Probe {
  readonly board: Board;
  readonly moves: readonly Move[];
}

/** The number of probes for each mistake, and for each rule that lists no mistakes. */
const PER_MISTAKE = 6;
const PER_GENERAL_RULE = 60;
/** Some mistakes cannot show in some variants, so the search for positions must end. */
const MAX_TRIES = 5000;
const MAX_WIN_TRIES = 1500;

export function includes(moves: readonly Move[], move: Move): boolean {
  return moves.some((other) => sameMove(other, move));
}

/** Returns `undefined` if a move is illegal or the game ends. */
export function gameOf({ board: { variant, side, cells }, moves }: Probe): Game | undefined {
  const where = (test: (cell: number) => boolean): number =>
    setOf(SQUARES.filter((square) => test(cells[square] ?? 0)));
  const [white, black] = [where((cell) => cell > 0), where((cell) => cell < 0)];
  const kings = where((cell) => Math.abs(cell) === KING);
  const game = new Game(
    Position.of({ variant, turn: side === 1 ? "white" : "black", white, black, kings }),
  );
  for (const move of moves) {
    if (game.position.find(move) === undefined) return undefined;
    game.play(move);
  }
  const isOpen = game.position.white > 0 && game.position.black > 0 && game.outcome() === null;
  return isOpen ? game : undefined;
}

function boardOf(position: Position): Board {
  const cells = SQUARES.map((square) => {
    const piece = position.pieceAt(square);
    return piece === null ? 0 : (piece.colour === "white" ? 1 : -1) * (piece.king ? KING : MAN);
  });
  return {
    variant: position.variant,
    side: position.turn === "white" ? 1 : -1,
    cells: [0, ...cells],
  };
}

/** Returns the replies of an engine with this mistake, or `undefined` if it rejects an earlier move. */
export function repliesWith({ board, moves }: Probe, mistake: Mistake = {}): Move[] | undefined {
  for (const move of moves) {
    const known = predictedMoves(board, mistake).find((other) => sameMove(other, move));
    if (known === undefined) return undefined;
    board = predictedBoard(board, known, mistake);
  }
  return predictedMoves(board, mistake);
}

/** Whether a mistake in this rule would change the choice of moves at any turn of the engine. */
export function dependsOn(probe: Probe, rule: Rule): boolean {
  const legal = repliesWith(probe) ?? [];
  const differs = rule.cases.some(([mistake]) => {
    const replies = repliesWith(probe, mistake);
    return replies?.length !== legal.length || !replies.every((move) => includes(legal, move));
  });
  return (
    differs ||
    (probe.moves.length >= 2 && dependsOn({ ...probe, moves: probe.moves.slice(0, -2) }, rule))
  );
}

/** The material balance for the side to move, once all the captures have been played. */
function outlook(board: Board): number {
  const sign = board.variant === "losing" ? -1 : 1;
  const moves = predictedMoves(board);
  if (moves[0] === undefined) return -100 * sign;
  if (moves[0].captures.length > 0) return bestOutlook(board, moves);
  return sign * board.side * board.cells.reduce((sum, cell) => sum + cell, 0);
}

function bestOutlook(board: Board, moves: readonly Move[]): number {
  return Math.max(...moves.map((move) => -outlook(predictedBoard(board, move))));
}

export function winsAtOnce(position: Position, move: Move): boolean {
  const game = new Game(position);
  game.play(move);
  return game.outcome()?.winner === position.turn;
}

export class ProbeGenerator {
  private readonly random = fixedRandom();

  constructor(private readonly variant: Variant) {}

  /** Yields the probes lazily, taking turns among the rule's mistakes. */
  *probesFor(rule: Rule): Generator<Probe> {
    const rules = rulesToCheck(this.variant);
    // Nearly every position depends on the first two rules that list mistakes.
    const later = rules.slice(
      rule === SIMPLE_MOVES ? 3 : rules.findIndex((other) => other === rule) + 1,
    );
    const isFair = (probe: Probe): boolean => !later.some((other) => dependsOn(probe, other));
    let searches: Generator<Probe>[];
    if (rule === SIMPLE_MOVES) {
      const make = (index: number): Probe | undefined =>
        this.laidOut({ jumps: 1, plies: index % 2 });
      searches = [this.search(PER_GENERAL_RULE, make, isFair)];
    } else if (rule === KING_RUNS) searches = [this.search(PER_MISTAKE, () => this.kingRun())];
    else if (rule === OTHER_MOVES) searches = [this.fromGames()];
    else
      searches = rule.cases.flatMap(([mistake, layout]) => this.exposing(mistake, layout, isFair));

    while (searches.length > 0) {
      const unfinished = [];
      for (const search of searches) {
        const next = search.next();
        if (next.done) continue;
        unfinished.push(search);
        yield next.value;
      }
      searches = unfinished;
    }
  }

  /** Yields positions in which one quiet move wins at once, and the others do not. */
  winsInOne(isWanted: (probe: Probe, win: Move) => boolean): Generator<Probe> {
    const make = (): Probe => {
      const side = this.side();
      const cells = Array<number>(51).fill(0);
      // A man is easiest to block at the edge of the board, just before its far row.
      const blocked = this.pick([36, 45]) ?? 0;
      this.put(cells, side === 1 ? blocked : 51 - blocked, -side * MAN);
      for (const piece of [KING, MAN]) this.put(cells, this.square(), side * piece);
      return { board: { variant: this.variant, side, cells }, moves: [] };
    };
    return this.search(
      PER_MISTAKE,
      make,
      (probe) => {
        const position = gameOf(probe)?.position;
        const [win, other] =
          position?.legalMoves().filter((move) => winsAtOnce(position, move)) ?? [];
        return win !== undefined && other === undefined && isWanted(probe, win);
      },
      MAX_WIN_TRIES,
    );
  }

  private *search(
    count: number,
    make: (index: number) => Probe | undefined,
    isWanted: (probe: Probe) => boolean = () => true,
    maxTries = MAX_TRIES,
  ): Generator<Probe> {
    for (let tries = 0, found = 0; found < count && tries < maxTries; tries++) {
      const probe = make(found);
      if (probe === undefined || !isWanted(probe) || gameOf(probe) === undefined) continue;
      found++;
      yield probe;
    }
  }

  private exposing(
    mistake: Mistake,
    layout: Rule["cases"][number][1],
    isFair: (probe: Probe) => boolean,
  ): Generator<Probe>[] {
    // A game of breakthrough ends with its first king.
    if (this.variant === "breakthrough" && (layout.king || layout.kings)) return [];
    // Most tries for a line of several moves end early, at a move that is not forced.
    const maxTries = (layout.plies ?? 0) >= 2 ? 8 * MAX_TRIES : MAX_TRIES;
    const where = (
      count: number,
      test: (legal: Move[], illegal: Move[], probe: Probe) => boolean,
    ): Generator<Probe> =>
      this.search(
        count,
        () => this.laidOut(layout),
        (probe) => {
          const replies = repliesWith(probe, mistake);
          if (replies === undefined) return isFair(probe);
          if (replies.length === 0) return layout.leavesNoMove === true && isFair(probe);
          const legal = repliesWith(probe) ?? [];
          const illegal = replies.filter((move) => !includes(legal, move));
          const kept = replies.filter((move) => includes(legal, move));
          return illegal.length > 0 && test(kept, illegal, probe) && isFair(probe);
        },
        maxTries,
      );
    // If no legal move remains, the mistake shows however the engine chooses its move.
    if (!layout.addsMoves) return [where(PER_MISTAKE, (legal) => legal.length === 0)];
    return [
      where(
        PER_MISTAKE,
        (legal, illegal, { board }) => bestOutlook(board, illegal) > bestOutlook(board, legal),
      ),
      where(2 * PER_MISTAKE, (legal, illegal) => illegal.length >= legal.length),
    ];
  }

  private laidOut({
    king = false,
    jumps,
    plies = 0,
    rival,
    nearFarRow,
    onFarRow,
    kings,
  }: Layout): Probe | undefined {
    const side = this.side();
    const cells = Array<number>(51).fill(0);
    const anyPiece = (): number => (kings && this.random() < 0.5 ? KING : MAN);
    const near = onFarRow ? 1 + this.below(5) : 6 + this.below(10);
    const first = nearFarRow || onFarRow ? (side === 1 ? near : 51 - near) : this.square();
    this.put(cells, first, side * (king ? KING : MAN));
    this.addVictims(cells, first, Math.max(Math.min(jumps, 1), jumps - this.below(3)), anyPiece);
    if (rival) {
      const second = this.square();
      if (this.put(cells, second, side * MAN))
        this.addVictims(cells, second, 1 + this.below(2), anyPiece);
    }
    // The other pieces stand anywhere, or close to the first one, where they change its moves.
    for (let count = 1 + this.below(3); count > 0; count--) {
      const close = this.pick(this.pick(captureRays(this.variant, first)) ?? []);
      const square = (this.random() < 0.5 ? close : undefined) ?? this.square();
      this.put(cells, square, (count === 2 ? side : -side) * MAN);
    }

    const start: Board = { variant: this.variant, side, cells };
    const moves: Move[] = [];
    for (let board = start; moves.length < plies;) {
      const legal = predictedMoves(board);
      const move = this.pick(legal);
      // DXP cannot tell an engine about its own moves, so it must have no choice in them.
      const isOwn = (plies - moves.length) % 2 === 0;
      if (move === undefined || (isOwn && legal.some((other) => !sameMove(other, move))))
        return undefined;
      moves.push({ from: move.from, to: move.to, captures: move.captures });
      board = predictedBoard(board, move);
    }
    return { board: start, moves };
  }

  /** Walks the piece on `from` over the board, and puts an enemy piece under each of its jumps. */
  private addVictims(cells: number[], from: Square, jumps: number, piece: () => number): void {
    const mover = cells[from] ?? 0;
    const extra = (): number => (Math.abs(mover) === KING ? this.below(1 + this.below(8)) : 0);
    for (let at = from, made = 0, tries = 0; made < jumps && tries < 8 * jumps; tries++) {
      const ray = this.pick(captureRays(this.variant, at)) ?? [];
      const approach = extra();
      const [victim, to] = [ray[approach], ray[approach + 1 + extra()]];
      if (victim === undefined || to === undefined || (cells[to] !== 0 && to !== from)) continue;
      if (!this.put(cells, victim, -Math.sign(mover) * piece())) continue;
      at = to;
      made++;
    }
  }

  /** Makes three quiet moves with one king, after which only a man may move. */
  private kingRun(): Probe | undefined {
    const probe = this.laidOut({ king: true, jumps: 0 });
    const game = probe && gameOf(probe);
    if (probe === undefined || game === undefined) return undefined;
    for (let ply = 0; ply < 6; ply++) {
      const { position } = game;
      const move = this.pick(
        position
          .legalMoves()
          .filter(
            ({ from, captures }) =>
              captures.length === 0 && position.pieceAt(from)?.king === (ply % 2 === 0),
          ),
      );
      if (move === undefined) return undefined;
      game.play(move);
    }
    const run = { board: probe.board, moves: game.moves };
    return repliesWith(run)?.length === game.position.legalMoves().length ? undefined : run;
  }

  /** Yields moves of random games that leave one legal reply, on boards of every fullness. */
  private fromGames(): Generator<Probe> {
    let position = Position.start(this.variant);
    return this.search(PER_GENERAL_RULE, () => {
      const before = position;
      const move = this.pick(before.legalMoves());
      position = move === undefined ? Position.start(this.variant) : before.play(move);
      if (move === undefined || position.legalMoves().length !== 1) return undefined;
      return { board: boardOf(before), moves: [move] };
    });
  }

  private put(cells: number[], square: Square, piece: number): boolean {
    const fits =
      cells[square] === 0 && (Math.abs(piece) === KING || !isFarRow(piece > 0 ? 1 : -1, square));
    if (fits) cells[square] = piece;
    return fits;
  }

  private below(bound: number): number {
    return Math.floor(bound * this.random());
  }

  private pick<T>(items: readonly T[]): T | undefined {
    return items[this.below(items.length)];
  }

  private square(): Square {
    return 1 + this.below(50);
  }

  private side(): Side {
    return this.random() < 0.5 ? 1 : -1;
  }
}
