// One stored game at a time, in the kernel's memory. The kernel replays it and unpacks its
// searches, so that nothing is allocated for a ply.

import { parseSetUp } from "../../notation/fen.js";
import { parseMoveText, splitMoves } from "../../notation/move-text.js";
import { whitePlays } from "../../results/tally.js";
import type { Colour } from "../../rules/colour.js";
import { rulesKernel } from "../../rules/kernel-file.js";
import { Kernel, type Placement } from "../../rules/kernel.js";
import { positionOn, type Position } from "../../rules/position.js";
import { setOf, type Square } from "../../rules/squares.js";
import type { GamePlay } from "../../store/games.js";
import { inHundredths, MAN } from "../score-scale.js";

/** The layout of `TracedPly` in `kernel/replay/game-trace.ts`. */
const PIECES = 0;
const LEAD = 1;
const FORCED = 2;
const CAPTURES = 3;
const PLY_BYTES = 4;

/** The layout of `Choice`, in numbers of eight bytes. */
const PLY = 0;
const SCORE = 1;
const DEPTH = 2;
const TIME = 3;
const CHOICE_FIELDS = 4;

/** The kernel reads up to four numbers of eight bytes beyond its input. */
const SLACK_BYTES = 64;
const NO_SEARCHES = new Uint8Array();

const SPACE = " ".charCodeAt(0);
const ZERO = "0".charCodeAt(0);

type Played = Pick<GamePlay, "fen" | "variant" | "moves">;

/** A stored FEN is one that `makeFen` wrote. `parseFen` would take longer over it than the whole replay. */
function startOf({ fen, variant }: Played): Placement {
  if (fen === null || fen.includes(":H")) return parseSetUp(fen, variant);
  const [white, black, kings]: [Square[], Square[], Square[]] = [[], [], []];
  const blackFrom = fen.lastIndexOf(":");
  for (let at = 0, square = 0, king = false; at <= fen.length; at++) {
    const digit = at < fen.length ? fen.charCodeAt(at) - ZERO : -1;
    if (digit >= 0 && digit <= 9) {
      square = 10 * square + digit;
      continue;
    }
    if (square > 0) (at > blackFrom ? black : white).push(square);
    if (square > 0 && king) kings.push(square);
    square = 0;
    king = fen[at] === "K";
  }
  const turn = fen[0] === "B" ? "black" : "white";
  return {
    variant,
    turn,
    white: setOf(white),
    black: setOf(black),
    kings: setOf(kings),
    kingRuns: 0,
  };
}

/**
 * Plies count from 0, at the game's first position. A choice is a move of an engine that was not forced,
 * and choices count from 0 too. Few engines search a forced move, so it says nothing about them.
 */
export class GameTrace {
  plies = 0;
  openingPlies = 0;
  choices = 0;
  /** The score that White's engine gives to a man, and then Black's. */
  manScores: readonly [number, number] = [MAN, MAN];
  private whiteBegins = true;
  private readonly kernel = new Kernel(rulesKernel());
  private input: Buffer = Buffer.alloc(0);
  private records: Int8Array = new Int8Array();
  private searches: Float64Array = new Float64Array();
  private elapsed: Float64Array = new Float64Array();
  private addresses = { input: 0, records: 0, searches: 0, elapsed: 0 };

  read(game: GamePlay): void {
    const packed = game.searches ?? NO_SEARCHES;
    this.makeRoom(Math.max(game.moves.length, packed.length));
    this.replay(game, game.moves);
    this.whiteBegins = whitePlays(game, 0);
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

  /** The position after a game's first moves. It replaces the trace. */
  positionAfter(game: Played, moves: readonly string[]): Position {
    this.makeRoom(game.moves.length);
    this.replay(game, moves.join(" "));
    return this.position(game);
  }

  mover(ply: number): Colour {
    return (ply % 2 === 0) === this.whiteBegins ? "white" : "black";
  }

  /** The first ply, from `ply` on, that this side plays. */
  nextOf(side: Colour, ply: number): number {
    return this.mover(ply) === side ? ply : ply + 1;
  }

  plyOf(choice: number): number {
    return (this.searches[CHOICE_FIELDS * choice + PLY] ?? 0) | 0;
  }

  /** 0 for White, and 1 for Black. Which it is cannot be predicted, so loops index by it. */
  sideOf(choice: number): number {
    return (this.plyOf(choice) & 1) ^ Number(!this.whiteBegins);
  }

  /** The mover's. Like `depth`, it is NaN if none was given. */
  score(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + SCORE] ?? NaN;
  }

  /** The mover's score in hundredths of a man, whatever its own scale is. */
  advantage(choice: number): number {
    return inHundredths(this.score(choice), this.manScores[this.sideOf(choice)] ?? MAN);
  }

  depth(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + DEPTH] ?? NaN;
  }

  timeMs(choice: number): number {
    return this.searches[CHOICE_FIELDS * choice + TIME] ?? 0;
  }

  /** The engines' time from this ply to the end. */
  secondsFrom(ply: number): number {
    return ((this.elapsed[this.plies] ?? 0) - (this.elapsed[ply] ?? 0)) / 1000;
  }

  pieces(ply: number): number {
    return this.records[PLY_BYTES * ply + PIECES] ?? 0;
  }

  /** In men, with a king as three. */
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

  private position(game: Played): Position {
    return positionOn(this.kernel, game.variant, whitePlays(game, this.plies) ? "white" : "black");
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
    this.searches = new Float64Array(buffer, at.searches, plies * CHOICE_FIELDS);
    this.elapsed = new Float64Array(buffer, at.elapsed, plies);
  }

  private replay(game: Played, moves: string): void {
    const { kernel, input: text } = this;
    const { input, records } = this.addresses;
    kernel.load(startOf(game));
    this.plies = 0;
    for (let rest = moves; rest !== "";) {
      const length = text.write(rest, "latin1");
      text[length] = SPACE;
      const out = records + PLY_BYTES * this.plies;
      const played = kernel.exports.traceMoves(input, input + length + 1, out);
      const stopped = played < 0;
      this.plies += stopped ? ~played : played;
      if (!stopped) return;
      // The kernel cannot read a capture that is written with its route. Those are rare.
      const [move = "", ...later] = splitMoves(rest).slice(~played);
      kernel.play(parseMoveText(this.position(game), move));
      this.plies++;
      rest = later.join(" ");
    }
  }
}
