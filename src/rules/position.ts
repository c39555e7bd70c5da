import { unknownName } from "../input/suggestions.js";
import { InputError } from "../system/errors.js";
import { opposite, type Colour } from "./colour.js";
import { rulesKernel } from "./kernel-file.js";
import { Kernel, type Counters, type KingRun, type Placement } from "./kernel.js";
import { sameMove, type Move } from "./move.js";
import { contains, squaresIn, type Square, type SquareSet } from "./squares.js";
import { VARIANTS, type Variant } from "./variant.js";

export interface Piece {
  readonly colour: Colour;
  readonly king: boolean;
}

let scratch: Kernel | undefined;
let onScratch: Position | undefined;

function scratchKernel(): Kernel {
  return (scratch ??= new Kernel(rulesKernel()));
}

function kernelAt(position: Position): Kernel {
  const kernel = scratchKernel();
  if (onScratch !== position) kernel.load(position);
  onScratch = position;
  return kernel;
}

function encodedRun(run: KingRun | undefined): number {
  return run === undefined ? 0 : scratchKernel().exports.kingRun(run.square, run.moves);
}

/** The pieces and the side to move. A position never changes; playing a move gives a new one. */
export class Position {
  readonly variant: Variant;
  readonly turn: Colour;
  /** @internal */
  readonly white: SquareSet;
  /** @internal */
  readonly black: SquareSet;
  /** @internal */
  readonly kings: SquareSet;
  /** @internal */
  readonly kingRuns: number;
  /**
   * Set only if the position was set up with draw counters. After a move, the `Game` does the
   * counting. @internal
   */
  readonly counters: Counters | undefined;
  #legalMoves: readonly Move[] | undefined;

  private constructor({ variant, turn, white, black, kings, kingRuns, counters }: Placement) {
    this.variant = variant;
    this.turn = turn;
    this.white = white;
    this.black = black;
    this.kings = kings;
    this.kingRuns = kingRuns;
    this.counters = counters;
  }

  /** @internal */
  static of({
    variant,
    turn,
    white,
    black,
    kings,
    counters,
  }: Omit<Placement, "kingRuns">): Position {
    if (!VARIANTS.includes(variant)) {
      throw new InputError(unknownName("variant", variant, VARIANTS));
    }
    const kingRuns =
      (encodedRun(counters?.runs[turn]) << 8) | encodedRun(counters?.runs[opposite(turn)]);
    return new Position({ variant, turn, white, black, kings, kingRuns, counters });
  }

  static start(variant: Variant = "international"): Position {
    const men = variant === "frysk" ? 5 : 20;
    const black = 2 ** men - 1;
    return Position.of({ variant, turn: "white", white: black * 2 ** (50 - men), black, kings: 0 });
  }

  pieceAt(square: Square): Piece | null {
    const king = contains(this.kings, square);
    if (contains(this.white, square)) return { colour: "white", king };
    return contains(this.black, square) ? { colour: "black", king } : null;
  }

  /** @internal */
  get pieces(): number {
    return squaresIn(this.white + this.black).length;
  }

  legalMoves(): readonly Move[] {
    this.#legalMoves ??= kernelAt(this).legalMoves();
    return this.#legalMoves;
  }

  /**
   * Lists the next jumps of a capture that began on `origin`, is on `square`, and must still take
   * `targets`. @internal
   */
  jumps(origin: Square, square: Square, targets: readonly Square[]): Move[] {
    return kernelAt(this).jumps(origin, square, targets);
  }

  /** @internal */
  find(move: Move): Move | undefined {
    for (const legal of this.legalMoves()) if (sameMove(legal, move)) return legal;
    return undefined;
  }

  /** The position after a move. An illegal move throws an `InputError`. */
  play(move: Move): Position {
    if (this.find(move) === undefined) {
      throw new InputError(`the move from ${move.from} to ${move.to} is not legal here`);
    }
    const kernel = kernelAt(this);
    kernel.play(move);
    return this.after(kernel, 1);
  }

  /**
   * The position after the callback `moves` has played directly on the kernel's board, which avoids a
   * `Position` for each ply. The callback returns the number of plies, or `undefined` to give up.
   * @internal
   */
  playInKernel(moves: (kernel: Kernel) => number | undefined): Position | undefined {
    const kernel = kernelAt(this);
    onScratch = undefined;
    const plies = moves(kernel);
    return plies === undefined ? undefined : this.after(kernel, plies);
  }

  private after({ exports }: Kernel, plies: number): Position {
    onScratch = new Position({
      variant: this.variant,
      turn: plies % 2 === 0 ? this.turn : opposite(this.turn),
      white: exports.whitePieces(),
      black: exports.blackPieces(),
      kings: exports.kingPieces(),
      kingRuns: exports.kingRuns(),
      counters: plies === 0 ? this.counters : undefined,
    });
    return onScratch;
  }

  /** A text that is equal for equal positions of one variant. It is faster to compute than a FEN. @internal */
  get key(): string {
    const counted = this.counters === undefined ? "" : `,${this.counters.drawPlies}`;
    return `${this.turn[0]}${this.white},${this.black},${this.kings},${this.kingRuns}${counted}`;
  }
}

/** The number of move sequences of exactly `depth` plies, ignoring the draw rules. */
export function perft(position: Position, depth: number): number {
  return kernelAt(position).exports.perft(depth);
}

/** @internal */
export function positionOn({ exports }: Kernel, variant: Variant, turn: Colour): Position {
  return Position.of({
    variant,
    turn,
    white: exports.whitePieces(),
    black: exports.blackPieces(),
    kings: exports.kingPieces(),
  });
}
