// Finds what `--resign` and `--draw` would have done, by passing the stored scores to the referee's
// own rules.

import type { Adjudicator, DrawRule, ResignRule } from "../../game/adjudication.js";
import { drawByScore, resignByScore } from "../../game/adjudication.js";
import type { Colour } from "../../rules/colour.js";
import type { Explanation, Saving } from "./explanation.js";
import type { GameTrace } from "./game-trace.js";

interface EarlyEnd {
  /** The plies that would have been played. */
  readonly plies: number;
  readonly winner: Colour | null;
}

/**
 * Passes the scores of the unforced moves to `rule`, and returns where it would end the game.
 * `from` and `to` are indexes of unforced moves, and `to` is excluded.
 */
function endBy(
  rule: Adjudicator,
  trace: GameTrace,
  from: number,
  to: number,
): EarlyEnd | undefined {
  for (let choice = from; choice < to; choice++) {
    const ply = trace.plyOf(choice);
    const score = trace.score(choice);
    const ending = rule({
      ply: ply - trace.openingPlies + 1,
      mover: trace.mover(ply),
      score: Number.isNaN(score) ? undefined : score,
      forced: false,
    });
    if (ending !== undefined) return { plies: ply + 1, winner: ending.winner };
  }
  return undefined;
}

/** Finds where a game would have been resigned. No move before the first large score can matter. */
function resignation(rule: ResignRule, trace: GameTrace, to: number): EarlyEnd | undefined {
  for (let choice = 0; choice < to; choice++)
    if (Math.abs(trace.score(choice)) >= rule.score)
      return endBy(resignByScore(rule), trace, choice, to);
  return undefined;
}

/**
 * Finds where a game would have been declared drawn. Only long sequences of scores near zero need
 * to be checked.
 */
function agreedDraw(rule: DrawRule, trace: GameTrace, to: number): EarlyEnd | undefined {
  if (trace.plies - trace.openingPlies < 2 * rule.after) return undefined;
  for (let from = 0, choice = from; choice <= to; choice++) {
    if (choice < to && Math.abs(trace.score(choice)) <= rule.score) continue;
    const end =
      choice - from >= 2 * rule.moves ? endBy(drawByScore(rule), trace, from, choice) : undefined;
    if (end !== undefined) return end;
    from = choice + 1;
  }
  return undefined;
}

function noSaving(): { -readonly [Key in keyof Saving]: number } {
  return { games: 0, plies: 0, seconds: 0, changedResults: 0 };
}

export class Savings {
  readonly sums = { plies: 0, seconds: 0, resign: noSaving(), draw: noSaving(), both: noSaving() };

  constructor(private readonly rules: Explanation["rules"]) {}

  add(trace: GameTrace, winner: Colour | null, forfeited: boolean): void {
    const { sums, rules } = this;
    sums.plies += trace.plies - trace.openingPlies;
    sums.seconds += trace.secondsFrom(trace.openingPlies);
    // The referee does not adjudicate after the move that ends a game, but it does after the move
    // before a forfeit.
    const endedByChoice =
      !forfeited && trace.choices > 0 && trace.plyOf(trace.choices - 1) === trace.plies - 1;
    const to = trace.choices - Number(endedByChoice);
    const resigned = rules.resign ? resignation(rules.resign, trace, to) : undefined;
    const drawn = rules.draw ? agreedDraw(rules.draw, trace, to) : undefined;
    const count = (saving: typeof sums.both, end: EarlyEnd | undefined): void => {
      if (end === undefined) return;
      saving.games++;
      saving.plies += trace.plies - end.plies;
      saving.seconds += trace.secondsFrom(end.plies);
      if (end.winner !== winner) saving.changedResults++;
    };
    count(sums.resign, resigned);
    count(sums.draw, drawn);
    count(sums.both, drawn && drawn.plies < (resigned?.plies ?? Infinity) ? drawn : resigned);
  }
}
