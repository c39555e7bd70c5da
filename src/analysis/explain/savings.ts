// Finds what `--resign` and `--draw` would have done, by passing the stored scores to the referee's
// own rules.

import { drawByScore, resignByScore, type Adjudicator } from "../../game/adjudication.js";
import type { Colour } from "../../rules/colour.js";
import type { AdjudicationSavings, Explanation, Saving } from "./explanation.js";
import type { GameTrace } from "./game-trace.js";

interface EarlyEnd {
  /** The plies that would have been played. */
  readonly plies: number;
  readonly winner: Colour | null;
}

/** Replays the scores of unforced moves `from` up to `to`, to see if the rule ends the game. */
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

function noSaving(): { -readonly [Key in keyof Saving]: number } {
  return { games: 0, plies: 0, seconds: 0, changedResults: 0 };
}

export class Savings {
  private readonly sums = {
    plies: 0,
    seconds: 0,
    resign: noSaving(),
    draw: noSaving(),
    both: noSaving(),
  };

  constructor(private readonly rules: Explanation["rules"]) {}

  get totals(): AdjudicationSavings {
    return this.sums;
  }

  add(trace: GameTrace, winner: Colour | null, forfeited: boolean): void {
    const { sums } = this;
    sums.plies += trace.plies - trace.openingPlies;
    sums.seconds += trace.secondsFrom(trace.openingPlies);
    // The referee does not adjudicate after the move that ends a game, but it does after the move
    // before a forfeit.
    const endedByChoice =
      !forfeited && trace.choices > 0 && trace.plyOf(trace.choices - 1) === trace.plies - 1;
    const to = trace.choices - Number(endedByChoice);
    const resigned = this.resignation(trace, to);
    const drawn = this.draw(trace, to);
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

  /** The rule ignores everything before the first score that is large enough, so the replay starts there. */
  private resignation(trace: GameTrace, to: number): EarlyEnd | undefined {
    const { resign } = this.rules;
    if (resign === null) return undefined;
    for (let choice = 0; choice < to; choice++)
      if (Math.abs(trace.score(choice)) >= resign.score)
        return endBy(resignByScore(resign), trace, choice, to);
    return undefined;
  }

  /** Checks only long enough sequences of near-zero scores, as any other score resets the rule. */
  private draw(trace: GameTrace, to: number): EarlyEnd | undefined {
    const { draw } = this.rules;
    if (draw === null || trace.plies - trace.openingPlies < 2 * draw.after) return undefined;
    for (let from = 0, choice = from; choice <= to; choice++) {
      if (choice < to && Math.abs(trace.score(choice)) <= draw.score) continue;
      const end =
        choice - from >= 2 * draw.moves ? endBy(drawByScore(draw), trace, from, choice) : undefined;
      if (end !== undefined) return end;
      from = choice + 1;
    }
    return undefined;
  }
}
