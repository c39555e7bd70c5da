import { opposite, type Colour } from "./colour.js";
import { rulesKernel } from "./kernel-file.js";
import { Kernel } from "./kernel.js";
import type { Move } from "./move.js";
import { Position } from "./position.js";
import type { Variant } from "./variant.js";

/** The draw rules in the order of the kernel's outcome codes, which start at `FIRST_DRAW`. */
const DRAW_RULES = [
  "repetition",
  "25-move-rule",
  "16-move-rule",
  "5-move-rule",
  "7-move-rule",
  "2-move-rule",
] as const;

const OPEN = 0;
const LOST = 1;
const FIRST_DRAW = 3;

export type RuleReason = "no-moves" | "breakthrough" | (typeof DRAW_RULES)[number];

/** How the rules end a game. A draw has no winner. */
export interface Outcome {
  readonly winner: Colour | null;
  readonly reason: RuleReason;
}

/**
 * The outcome of the game on the kernel's board, or `null` while it goes on.
 * @internal
 */
export function outcomeOn(
  { exports }: Kernel,
  variant: Variant,
  turn: Colour,
  repetitionAlwaysDraws: boolean,
): Outcome | null {
  const code = exports.outcome(repetitionAlwaysDraws);
  if (code === OPEN) return null;
  const draw = DRAW_RULES[code - FIRST_DRAW];
  if (draw !== undefined) return { winner: null, reason: draw };
  return {
    winner: code === LOST ? opposite(turn) : turn,
    reason: variant === "breakthrough" && exports.kingPieces() !== 0 ? "breakthrough" : "no-moves",
  };
}

let judge: Kernel | undefined;

/** A position together with the moves that led to it, which the draw rules depend on. */
export class Game {
  /** Set for games of older stored runs, in which repetition is a draw in every variant. @internal */
  repetitionAlwaysDraws = false;
  readonly #moves: Move[] = [];
  #position: Position;

  constructor(readonly start: Position = Position.start()) {
    this.#position = start;
  }

  get moves(): readonly Move[] {
    return this.#moves;
  }

  get position(): Position {
    return this.#position;
  }

  /** An illegal move throws an `InputError` and changes nothing. Play may go on past a draw. */
  play(move: Move): void {
    const legal = this.#position.find(move) ?? move;
    this.#position = this.#position.play(legal);
    this.#moves.push(legal);
  }

  /** @internal */
  after(...moves: readonly Move[]): Game {
    const copy = new Game(this.start);
    copy.#moves.push(...this.#moves);
    copy.repetitionAlwaysDraws = this.repetitionAlwaysDraws;
    copy.#position = this.#position;
    for (const move of moves) copy.play(move);
    return copy;
  }

  /** `null` while the game goes on. */
  outcome(): Outcome | null {
    judge ??= new Kernel(rulesKernel());
    judge.follow(this);
    return outcomeOn(judge, this.start.variant, this.#position.turn, this.repetitionAlwaysDraws);
  }
}
