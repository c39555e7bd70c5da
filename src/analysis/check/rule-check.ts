// Finds bugs in an engine's rules from its moves alone. A rule fails only on proof: an illegal
// move, no move, or a crash. Weak play and resignations get a warning at most.

import { EngineFault } from "../../engines/fault.js";
import type { Limit } from "../../engines/limit.js";
import { makeFen } from "../../notation/fen.js";
import { makeLineText, makeMoveText } from "../../notation/move-text.js";
import { counted } from "../../results/wording/numbers.js";
import { Game } from "../../rules/game.js";
import { sameMove, type Move } from "../../rules/move.js";
import type { Position } from "../../rules/position.js";
import type { Variant } from "../../rules/variant.js";
import { askMove, failed, passed, type CheckedEngine, type CheckResult } from "./checked-engine.js";
import { SQUARES } from "./mistakes.js";
import {
  dependsOn,
  gameOf,
  includes,
  ProbeGenerator,
  repliesWith,
  winsAtOnce,
  type Probe,
} from "./probes.js";
import {
  IGNORED_MOVES,
  ILLEGAL_MOVE,
  KING_RUNS,
  KING_SLIDE,
  NO_MOVE,
  OTHER_MOVES,
  rulesToCheck,
  type Rule,
} from "./rules.js";

/** A slow engine gets fewer positions for a rule: as many as fit in this time, or the minimum. */
const RULE_MS = 2000;
const MIN_PROBES = 4;
/** One missed win may be chance. */
const MIN_MISSES = 3;
/** The time for making a failed position smaller. */
const SHRINK_MS = 2000;

interface Failure {
  readonly kind: "failure";
  /** The probe, up to the turn at which the engine failed. */
  readonly probe: Probe;
  readonly game: Game;
  readonly move: Move | undefined;
  readonly detail: string;
}

type Answer =
  Failure | { readonly kind: "legal"; readonly move: Move } | { readonly kind: "declined" };

/** DXP lets an engine resign or claim a draw in place of a move. */
function isDeclining(error: unknown): boolean {
  return (
    error instanceof EngineFault && (error.kind === "resigned" || error.kind === "claimed-draw")
  );
}

/** Names the captured pieces too, because an illegal capture may have the ends of a legal one. */
function moveText(position: Position, move: Move): string {
  const ends = `${move.from}${move.captures.length === 0 ? "-" : "x"}${move.to}`;
  return position.find(move) === undefined ? ends : makeMoveText(position, move);
}

function withVictims(position: Position, move: Move): string {
  const text = moveText(position, move);
  return move.captures.length === 0 ? text : `${text} (takes ${move.captures.join(", ")})`;
}

function resultOf(
  rule: Rule,
  { game, move, detail }: Pick<Failure, "game" | "move" | "detail">,
  notes: readonly string[] = [],
): CheckResult {
  const { start, position } = game;
  const { variant } = start;
  const [fen, moves] = [makeFen(start), makeLineText(start, game.moves)];
  const legal = position.legalMoves();
  const lines = [
    move === undefined || detail !== ""
      ? detail
      : `it played ${withVictims(position, move)}, which is illegal`,
    `position: ${fen}${moves.length === 0 ? "" : `, then ${moves.join(" ")}`}`,
    `legal moves: ${legal.map((each) => withVictims(position, each)).join(", ")}`,
    ...notes,
  ];
  const name = variant === "international" ? rule.name : `${rule.name} (${variant})`;
  return {
    ...failed(name, lines.join("\n"), rule.statement),
    counterexample: {
      variant,
      fen,
      moves,
      legalMoves: legal.map((each) => moveText(position, each)),
      engineMove: move === undefined ? null : moveText(position, move),
    },
  };
}

/** Whether a known mistake in this rule would cause exactly this failure. */
function explains(rule: Rule, { probe, move }: Failure): boolean {
  if (move !== undefined && includes(repliesWith(probe) ?? [], move)) return rule === KING_RUNS;
  return rule.cases.some(([mistake]) => {
    const replies = repliesWith(probe, mistake);
    if (replies === undefined || replies.length === 0) return true;
    return move !== undefined && includes(replies, move);
  });
}

/** Finds the first of the suspects that explains the failure, or else a neutral name for it. */
function causeOf(failure: Failure, suspects: readonly Rule[]): Rule {
  const { game, move } = failure;
  const cause = suspects.find((rule) => explains(rule, failure));
  if (cause !== undefined) return cause;
  if (move === undefined) return NO_MOVE;
  return game.start.find(move) === undefined ? ILLEGAL_MOVE : IGNORED_MOVES;
}

export class RuleCheck {
  /** Positions that depend on these rules are skipped, so that one bug is reported once. */
  private readonly broken = new Set<Rule>();
  /** After a failure with an unknown cause, no later failure could be blamed on the right rule. */
  private isInconclusive = false;
  /** An engine's variants share most of their code, so these rules get few positions the next time. */
  private readonly checked = new Set<Rule>();
  private games = 0;

  constructor(
    private readonly subject: CheckedEngine,
    private readonly limit: Limit,
    /** Whether the protocol can tell the engine about moves of its own side. */
    private readonly sendsHistory: boolean,
  ) {}

  /** Yields a result for each broken rule, or one result if the engine breaks none. */
  async *results(variant: Variant, laterVariants: readonly Variant[]): AsyncGenerator<CheckResult> {
    if (this.isInconclusive) return;
    const generator = new ProbeGenerator(variant);
    const rules = rulesToCheck(variant);
    const isFirst = this.checked.size === 0;
    const brokenBefore = this.broken.size;
    const untested: string[] = [];
    /** A rule that has passed in its own positions is not blamed for a later failure. */
    const cleared = new Set<Rule>();
    let answered = 0;
    for (const rule of rules) {
      if (this.broken.has(rule) || (rule === KING_RUNS && !this.sendsHistory)) continue;
      const isRepeat = this.checked.has(rule) && rule !== OTHER_MOVES;
      this.checked.add(rule);
      const deadline = performance.now() + RULE_MS;
      let [asked, legal] = [0, 0];
      for (const probe of generator.probesFor(rule)) {
        if (asked >= MIN_PROBES && (isRepeat || performance.now() > deadline)) break;
        if (this.isAffected(probe)) continue;
        asked++;
        const answer = await this.ask(probe);
        if (answer.kind === "legal") legal++;
        if (answer.kind !== "failure") continue;
        const suspects = [rule, ...rules].filter(
          (each) => !cleared.has(each) || this.broken.has(each),
        );
        const cause = causeOf(answer, suspects);
        if (this.broken.has(cause)) continue;
        const failure = await this.shrunk(answer, cause, suspects);
        if (!suspects.includes(cause)) {
          const laterRules = rule === rules.at(-1) ? [] : [`the remaining rules of ${variant}`];
          yield this.stopAt(failure, [...laterRules, ...laterVariants]);
          return;
        }
        yield resultOf(cause, failure);
        this.broken.add(cause);
        if (cause === rule) break;
      }
      if (legal > 0) cleared.add(rule);
      answered += legal;
      if (asked > 0 && legal === 0) untested.push(`"${rule.name}"`);
    }
    if (this.broken.size > brokenBefore) return;

    const suspicion =
      this.broken.size === 0 && isFirst
        ? await this.missedLongSlide(generator, laterVariants)
        : undefined;
    if (suspicion !== undefined) {
      this.broken.add(KING_SLIDE);
      yield suspicion;
      if (!suspicion.passed) return;
    }
    const remarks = [
      counted(answered, "position"),
      brokenBefore > 0 && "those that depend on a rule named above were left out",
      untested.length > 0 &&
        `it resigned or claimed a draw in every position for ${untested.join(", ")}`,
    ];
    const advice = untested.length > 0 ? "turn off resigning and draw claims for this check" : null;
    yield { ...passed(`rules of ${variant}`, remarks.filter(Boolean).join("; ")), advice };
  }

  /** Reports a failure with an unknown cause, and ends the rule checks. */
  private stopAt(failure: Failure, skipped: readonly string[]): CheckResult {
    this.isInconclusive = true;
    const cause = causeOf(failure, []);
    const notes = [
      cause === IGNORED_MOVES &&
        "its move was legal before these moves, so it seems to ignore the moves after the position",
      skipped.length > 0 && `not checked because of this failure: ${skipped.join(", ")}`,
    ];
    return resultOf(
      cause,
      failure,
      notes.filter((note) => note !== false),
    );
  }

  private isAffected(probe: Probe): boolean {
    return [...this.broken].some((rule) => dependsOn(probe, rule));
  }

  /**
   * No position forces a long slide, and an engine may accept its opponent's slides unchecked. The
   * only sign of the bug is then that the engine misses the wins that need one. That is legal
   * play, so it gets a warning, and only if the engine finds every win that needs a single step.
   */
  private async missedLongSlide(
    generator: ProbeGenerator,
    laterVariants: readonly Variant[],
  ): Promise<CheckResult | undefined> {
    const reaches = (maxSlide: number, probe: Probe, win: Move): boolean =>
      includes(repliesWith(probe, { maxSlide }) ?? [], win);
    const short = [...generator.winsInOne((probe, win) => reaches(1, probe, win))];
    if (short.length < MIN_PROBES) return undefined;
    const long = [...generator.winsInOne((probe, win) => !reaches(4, probe, win))];
    let misses = 0;
    for (const probe of [...short, ...long]) {
      const answer = await this.ask(probe);
      if (answer.kind === "failure") return this.stopAt(answer, laterVariants);
      const game = gameOf(probe);
      if (game === undefined || answer.kind === "declined") return undefined;
      const { position } = game;
      const win = position.legalMoves().find((move) => winsAtOnce(position, move));
      if (win === undefined || sameMove(win, answer.move)) continue;
      if (short.includes(probe)) return undefined;
      if (++misses < MIN_MISSES) continue;
      const detail = `it played ${moveText(position, answer.move)}, but ${moveText(position, win)} wins at once; it misses only the wins that need a long slide`;
      return { ...resultOf(KING_SLIDE, { game, move: answer.move, detail }), passed: true };
    }
    return undefined;
  }

  /** Removes pieces for as long as the engine fails in the same way. */
  private async shrunk(failure: Failure, cause: Rule, suspects: readonly Rule[]): Promise<Failure> {
    const deadline = performance.now() + SHRINK_MS;
    for (const square of SQUARES) {
      const { board, moves } = failure.probe;
      if (board.cells[square] === 0 || performance.now() > deadline) continue;
      const probe = { board: { ...board, cells: board.cells.with(square, 0) }, moves };
      if (gameOf(probe) === undefined || this.isAffected(probe)) continue;
      const answer = await this.ask(probe);
      if (answer.kind !== "failure" || (answer.move === undefined) !== (failure.move === undefined))
        continue;
      if (causeOf(answer, suspects.includes(cause) ? [cause] : suspects) === cause)
        failure = answer;
    }
    return failure;
  }

  /** Plays the probe as a game. Without `sendsHistory`, the engine must make its own moves. */
  private async ask(probe: Probe): Promise<Answer> {
    const { board, moves } = probe;
    const whole = gameOf(probe);
    if (whole === undefined) throw new Error("a probe has an illegal move, or ends the game");
    const game = new Game(whole.start);
    const colour = whole.position.turn;
    const failure = (move: Move | undefined, detail = ""): Failure => ({
      kind: "failure",
      probe: { board, moves: game.moves },
      game,
      move,
      detail,
    });
    const engine = await this.subject.running(board.variant);
    let answer: Answer | undefined;
    try {
      await engine.newGame?.({ game, colour, limit: this.limit, seed: this.games++ });
      while (answer === undefined) {
        const next = moves[game.moves.length];
        // The engine is asked for a forced move too, so that a wrong one is seen where it happens.
        const isAsked =
          game.position.turn === colour &&
          (!this.sendsHistory || game.position.legalMoves().length === 1);
        if (next !== undefined && !isAsked) {
          game.play(next);
          continue;
        }
        const { move } = await askMove(engine, game, this.limit);
        if (game.position.find(move) === undefined) answer = failure(move);
        else if (next === undefined) answer = { kind: "legal", move };
        else if (sameMove(move, next)) game.play(next);
        else answer = { kind: "declined" };
      }
      await engine.endGame?.(null);
      return answer;
    } catch (error) {
      if (isDeclining(error)) return { kind: "declined" };
      const detail = await this.subject.abandon(error);
      return answer?.kind === "failure" ? answer : failure(undefined, detail);
    }
  }
}
