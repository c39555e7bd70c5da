import { InputError, namingShortage } from "../system/errors.js";
import type { ByColour, Colour } from "./colour.js";
import { KERNEL_INTERFACES, type KernelExports, type KernelHost } from "./kernel-interface.js";
import type { Move } from "./move.js";
import { setOf, squaresIn, type Square, type SquareSet } from "./squares.js";
import { numberOfRules, type Variant } from "./variant.js";

/** In Frisian, the quiet moves in a row that one king has made. */
export interface KingRun {
  readonly square: Square;
  readonly moves: number;
}

/** The draw counter and the counts of consecutive king moves that a position starts with. */
export interface Counters {
  /** The plies that already count towards the position's draw rule, such as the 25-move rule. */
  readonly drawPlies: number;
  readonly runs: ByColour<KingRun | undefined>;
}

/** A position in the form that is passed to the kernel. */
export interface Placement {
  readonly variant: Variant;
  readonly turn: Colour;
  readonly white: SquareSet;
  readonly black: SquareSet;
  readonly kings: SquareSet;
  /** Frisian only: both sides' consecutive king moves, packed by the kernel. Otherwise 0. */
  readonly kingRuns: number;
  readonly counters?: Counters;
}

/** A principal variation, and its score for the side to move. */
export interface ScoredLine {
  readonly score: number;
  readonly line: readonly Move[];
}

/** A game to which moves are only appended, never removed. */
interface Line {
  readonly start: Placement;
  readonly moves: readonly Move[];
}

/** The size of the text buffer of `playWritten`. */
const WRITTEN_BYTES = 16 * 1024;
const SPACE = " ".charCodeAt(0);

const NO_CAPTURES: readonly number[] = Object.freeze([]);

/** A cache of quiet moves, so that listing a position's moves allocates almost nothing. */
const QUIET_MOVES = Array.from<Move | undefined>({ length: 64 * 51 });

function quietMove(ends: number): Move {
  return (QUIET_MOVES[ends] ??= Object.freeze({
    from: ends >> 6,
    to: ends & 63,
    captures: NO_CAPTURES,
  }));
}

/** Up to this length, a loop is faster than a call of the encoder or the decoder. */
const SHORT_TEXT = 12;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

function putAscii(bytes: Uint8Array, text: string): void {
  if (text.length > SHORT_TEXT) encoder.encodeInto(text, bytes);
  else for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
}

function asciiIn(bytes: Uint8Array, length: number): string {
  if (length > SHORT_TEXT) return decoder.decode(bytes.subarray(0, length));
  let text = "";
  for (let index = 0; index < length; index++) text += String.fromCharCode(bytes[index] ?? 0);
  return text;
}

const IDLE_HOST: KernelHost = {
  stopRequested: () => false,
  depthCompleted: () => {},
  tableEntry: () => {
    throw new Error("no endgame tables are loaded");
  },
};

/** One instance of a kernel, with a board, a hash table and options of its own. */
export class Kernel {
  readonly exports: KernelExports;
  private line: Line | undefined;
  private plies = 0;
  /** The part of the kernel's memory through which text is passed. */
  private written: Uint8Array | undefined;
  private writtenAddress: number | undefined;

  /** Pass `memory` only if the module was rewritten by `withSharedMemory`. */
  constructor(
    module: WebAssembly.Module,
    host: Partial<KernelHost> = {},
    memory?: WebAssembly.Memory,
  ) {
    const ours = WebAssembly.Module.exports(module).some(({ name }) => name === "interfaceVersion");
    if (!ours) throw new InputError("it is not a damarena kernel");
    const imports = {
      host: {
        ...IDLE_HOST,
        ...host,
        ...(memory && { memory }),
        now: (): number => performance.now(),
      },
    };
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the version check vouches for it
    this.exports = namingShortage(() => new WebAssembly.Instance(module, imports))
      .exports as unknown as KernelExports;
    if (!KERNEL_INTERFACES.includes(this.exports.interfaceVersion())) {
      throw new InputError("its kernel comes from a newer damarena; upgrade to play it");
    }
  }

  load({ variant, turn, white, black, kings, kingRuns, counters }: Placement): void {
    const side = turn === "white" ? 0 : 1;
    this.exports.setPosition(numberOfRules(variant), side, white, black, kings, kingRuns);
    if (counters !== undefined) this.exports.setDrawPlies?.(counters.drawPlies);
    this.line = undefined;
  }

  play({ from, to, captures }: Move): void {
    this.exports.playMove(from, to, setOf(captures));
  }

  /**
   * Plays ASCII text such as `1. 32-28 19-23 2. 28-19`, and returns its moves in strict PDN.
   * Returns `undefined` if the text is too long, or if a move is illegal or ambiguous. Some moves
   * may already have been played then.
   */
  playWritten(text: string): { moves: string; plies: number } | undefined {
    if (text.length >= WRITTEN_BYTES) return undefined;
    const { exports } = this;
    const start = (this.writtenAddress ??= exports.allocate(WRITTEN_BYTES));
    // A buffer over WebAssembly memory becomes empty when that memory grows, so create it again.
    if (this.written?.length !== WRITTEN_BYTES)
      this.written = new Uint8Array(exports.memory.buffer, start, WRITTEN_BYTES);
    const { length } = text;
    putAscii(this.written, text);
    this.written[length] = SPACE;
    const plies = exports.playWritten(start, start + length + 1);
    if (plies < 0) return undefined;
    return { moves: asciiIn(this.written, exports.writtenEnd() - start - 1), plies };
  }

  /** Updates the board to the end of a game, playing only the moves added since the last call. */
  follow(line: Line): void {
    if (this.line !== line) {
      this.load(line.start);
      this.line = line;
      this.plies = 0;
    }
    for (let move; (move = line.moves[this.plies]) !== undefined; this.plies++) this.play(move);
  }

  legalMoves(): Move[] {
    const { exports } = this;
    const length = exports.listLegalMoves();
    // Capturing is compulsory, so if the first move is quiet, all are.
    if (length === 0 || exports.listedCaptures(0) !== 0) return this.listed(length);
    const moves: Move[] = [];
    for (let index = 0; index < length; index++) moves.push(quietMove(exports.listedEnds(index)));
    return moves;
  }

  /** The single jumps over `targets` for the piece that started on `origin` and is on `square`. */
  jumps(origin: Square, square: Square, targets: readonly Square[]): Move[] {
    return this.listed(this.exports.listJumpsFrom(origin, square, setOf(targets)));
  }

  bestLine(): Move[] {
    return this.listed(this.exports.listBestLine());
  }

  /** The result of a search for several lines, the best first. */
  bestLines(): ScoredLine[] {
    const { exports } = this;
    return Array.from({ length: exports.foundLines() }, (_, rank) => ({
      score: exports.lineScore(rank),
      line: this.listed(exports.listLine(rank)),
    }));
  }

  bestMove(): Move | undefined {
    return this.exports.listBestLine() === 0 ? undefined : this.listedMove(0);
  }

  private listed(length: number): Move[] {
    const moves: Move[] = [];
    for (let index = 0; index < length; index++) moves.push(this.listedMove(index));
    return moves;
  }

  private listedMove(index: number): Move {
    const ends = this.exports.listedEnds(index);
    const captured = this.exports.listedCaptures(index);
    if (captured === 0) return quietMove(ends);
    return { from: ends >> 6, to: ends & 63, captures: squaresIn(captured) };
  }
}
