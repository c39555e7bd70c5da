// Replays stored games quickly. This is used for training, the `explain` command, finding problems
// (puzzles) and indexing positions. The WebAssembly kernel writes a record for each ply into its
// own memory, so no JavaScript objects are allocated.

import { parseSetUp } from "../notation/fen.js";
import { parseMoveText, splitMoves } from "../notation/move-text.js";
import { pointsOfWhite, type Result } from "../notation/pdn-tags.js";
import type { Colour } from "../rules/colour.js";
import { rulesKernel } from "../rules/kernel-file.js";
import { PACKED_BYTES } from "../rules/kernel-interface.js";
import { Kernel, type Placement } from "../rules/kernel.js";
import { Position } from "../rules/position.js";
import type { Square, SquareSet } from "../rules/squares.js";
import type { Variant } from "../rules/variant.js";
import { InputError, quoted } from "../system/errors.js";

/** Offsets in bytes within a `TracedPly` of `kernel/replay/game-trace.ts`. */
const OWN = 0;
const ENEMY = 8;
const KINGS = 16;
const SCORE = 24;
const PIECES = 32;
const LEAD = 33;
const FORCED = 34;
const CAPTURES = 35;
const FROM = 36;
const TO = 37;
const PLY_BYTES = 40;

/** The kernel's `Choice` is four numbers of eight bytes. */
export const CHOICE_FIELDS = 4;

/** Spare bytes, because the kernel may read up to 32 bytes beyond the end of its input. */
const SLACK_BYTES = 64;
const NO_SEARCHES = new Uint8Array();
const SPACE = " ".charCodeAt(0);

export interface StoredLine {
  readonly variant: Variant;
  readonly fen: string | null;
  readonly moves: string;
}

interface SearchedLine extends StoredLine {
  readonly openingPlies: number;
  readonly searches: Uint8Array | null;
}

export interface PlayedLine extends SearchedLine {
  readonly result: Result;
}

/** A replayed game. Ply 0 is the first position, and ply number `plies` is the last position. */
export class GameReplay {
  plies = 0;
  openingPlies = 0;
  /** The number of engine moves that were not forced. */
  choices = 0;
  protected whiteBegins = true;
  private readonly kernel = new Kernel(rulesKernel());
  private addresses = { input: 0, records: 0, searches: 0, elapsed: 0 };
  /** For each engine move that was not forced, four numbers: ply, score, depth and milliseconds. */
  protected searches: Float64Array = new Float64Array();
  /** The total milliseconds that both engines had used before each ply. */
  protected elapsed: Float64Array = new Float64Array();
  private variant: Variant = "international";
  /**
   * The previous game's start position. The next game often has the same, and FEN parsing is slow.
   */
  private setUp: { readonly fen: string | null; readonly start: Position } | undefined;
  private input: Buffer = Buffer.alloc(0);
  private records: Int8Array = new Int8Array();
  private words: Int32Array = new Int32Array();
  private floats: Float64Array = new Float64Array();

  /** Replays a game's moves and unpacks its searches. */
  read(game: SearchedLine): void {
    const packed = game.searches ?? NO_SEARCHES;
    this.makeRoom(packed.length);
    this.readMoves(game);
    this.openingPlies = Math.min(game.openingPlies, this.plies);
    this.input.set(packed);
    const { input, records, searches, elapsed } = this.addresses;
    this.choices = this.kernel.exports.traceSearches(
      input,
      input + packed.length,
      this.openingPlies,
      this.plies,
      records,
      searches,
      elapsed,
    );
  }

  /** Replays a game's moves. Throws if the stored game is damaged. */
  readMoves(game: StoredLine): void {
    try {
      this.trace(this.startOf(game), game.moves);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`the stored game ${quoted(game.moves)} is damaged: ${error.message}`);
    }
  }

  protected startOf({ variant, fen }: StoredLine): Placement {
    if (this.setUp?.fen !== fen || this.setUp.start.variant !== variant)
      this.setUp = { fen, start: parseSetUp(fen, variant) };
    return this.setUp.start;
  }

  private trace(start: Placement, moves: string): void {
    this.makeRoom(moves.length);
    const { kernel, input: text } = this;
    const { input, records } = this.addresses;
    kernel.load(start);
    this.variant = start.variant;
    this.whiteBegins = start.turn === "white";
    this.plies = 0;
    for (let rest = moves; ; this.plies++) {
      const length = text.write(rest, "latin1");
      text[length] = SPACE;
      const end = length === 0 ? input : input + length + 1;
      const played = kernel.exports.traceMoves(input, end, records + PLY_BYTES * this.plies);
      this.plies += played < 0 ? ~played : played;
      if (played >= 0) return;
      // The kernel stops at an illegal move. It also stops at a capture whose text lists the
      // intermediate squares, so such a capture is parsed and played here.
      const [written = "", ...later] = splitMoves(rest).slice(~played);
      const move = parseMoveText(this.position(this.plies), written);
      if (move.captures.length === 0) throw new InputError(`${written} is not legal`);
      this.records.set([move.from, move.to], PLY_BYTES * this.plies + FROM);
      kernel.play(move);
      rest = later.join(" ");
    }
  }

  mover(ply: number): Colour {
    return (ply % 2 === 0) === this.whiteBegins ? "white" : "black";
  }

  piecesOf(side: Colour, ply: number): SquareSet {
    return this.squares(ply, side === this.mover(ply) ? OWN : ENEMY);
  }

  kings(ply: number): SquareSet {
    return this.squares(ply, KINGS);
  }

  /** Returns the position at a ply, without its draw counters. */
  position(ply: number): Position {
    return Position.of({
      variant: this.variant,
      turn: this.mover(ply),
      white: this.piecesOf("white", ply),
      black: this.piecesOf("black", ply),
      kings: this.kings(ply),
    });
  }

  /** Copies the position at `ply`, packed for training, to entry number `slot` of `target`. */
  copyPacked(ply: number, target: Int32Array, slot: number): void {
    for (let word = 0; word < PACKED_BYTES / 4; word++)
      target[(PACKED_BYTES / 4) * slot + word] = this.words[(PLY_BYTES / 4) * ply + word] ?? 0;
  }

  /** The plies after the opening at which neither side can capture. */
  quietPlies(): number[] {
    const plies: number[] = [];
    for (let ply = this.openingPlies; ply < this.plies; ply++)
      if (this.kernel.exports.isQuietAt(this.addresses.records + PLY_BYTES * ply)) plies.push(ply);
    return plies;
  }

  /** The mover's score at a ply after the opening, or NaN if its engine gave none. */
  scoreAt(ply: number): number {
    return this.floats[(PLY_BYTES * ply + SCORE) / 8] ?? NaN;
  }

  /** A game's result as 0, 0.5 or 1 for the side that moves at this ply. */
  resultAt(ply: number, result: Result): number {
    const forWhite = pointsOfWhite(result) / 2;
    return this.mover(ply) === "white" ? forWhite : 1 - forWhite;
  }

  from(ply: number): Square {
    return this.records[PLY_BYTES * ply + FROM] ?? 0;
  }

  to(ply: number): Square {
    return this.records[PLY_BYTES * ply + TO] ?? 0;
  }

  pieces(ply: number): number {
    return this.records[PLY_BYTES * ply + PIECES] ?? 0;
  }

  /** The material lead of `side`, where a man counts as 1 and a king as 3. */
  materialLead(side: Colour, ply: number): number {
    const lead = this.records[PLY_BYTES * ply + LEAD] ?? 0;
    return side === "white" ? lead : -lead;
  }

  isForced(ply: number): boolean {
    return this.records[PLY_BYTES * ply + FORCED] === 1;
  }

  isCapture(ply: number): boolean {
    return this.records[PLY_BYTES * ply + CAPTURES] === 1;
  }

  /** Returns the quiet positions as training records. This overwrites the replayed game. */
  takeTrainingRecords(group: number, result: Result): Int8Array {
    const { kernel, addresses, openingPlies, plies } = this;
    const { records } = addresses;
    const whitePoints = pointsOfWhite(result);
    const bytes = kernel.exports.writeRecords(records, openingPlies, plies, group, whitePoints);
    return this.records.subarray(0, bytes);
  }

  private squares(ply: number, offset: number): SquareSet {
    return this.kernel.exports.squaresAt(this.addresses.records + PLY_BYTES * ply + offset);
  }

  private makeRoom(inputBytes: number): void {
    if (inputBytes + SLACK_BYTES <= this.input.length) return;
    const { exports } = this.kernel;
    const bytes = 2 * inputBytes + 4096;
    const plies = Math.ceil(bytes / "1-6 ".length);
    const at = {
      input: exports.allocate(bytes),
      records: exports.allocate(plies * PLY_BYTES),
      searches: exports.allocate(plies * CHOICE_FIELDS * Float64Array.BYTES_PER_ELEMENT),
      elapsed: exports.allocate(plies * Float64Array.BYTES_PER_ELEMENT),
    };
    const { buffer } = exports.memory;
    this.addresses = at;
    this.input = Buffer.from(buffer, at.input, bytes);
    this.records = new Int8Array(buffer, at.records, plies * PLY_BYTES);
    this.words = new Int32Array(buffer, at.records, (plies * PLY_BYTES) / 4);
    this.floats = new Float64Array(buffer, at.records, (plies * PLY_BYTES) / 8);
    this.searches = new Float64Array(buffer, at.searches, plies * CHOICE_FIELDS);
    this.elapsed = new Float64Array(buffer, at.elapsed, plies);
  }
}
