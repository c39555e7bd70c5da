// Measures each engine's score scale from its stored games, so that findings do not depend on the
// scale.

import { MAX_PIECES } from "../../game/phase.js";
import { pointsOfWhite } from "../../notation/pdn-tags.js";
import type { GamePlay } from "../../store/games.js";
import { manScoreFrom, typicalScore } from "../score-scale.js";
import type { GameTrace } from "./game-trace.js";
import type { Side } from "./pair-facts.js";

/** The scale is measured on a pairing's first games. */
export const SAMPLE_GAMES = 400;
const MIN_GAMES = 5;

/** The value of one man on each engine's score scale, or `null` if too few games measure it. */
export type ManScores = Readonly<Record<Side, number | null>>;

/**
 * Collects each engine's scores in quiet positions, before the endgame, in which the eventual
 * winner has one extra man. If the side with the extra man does not win, the man was often
 * sacrificed, and the score does not show its value.
 */
export class ManScoreSample {
  private games = 0;
  /** One score for each game, so that a few long games do not outweigh the others. */
  private readonly scores: Record<Side, number[]> = { first: [], second: [] };

  get isFull(): boolean {
    return this.games >= SAMPLE_GAMES;
  }

  get manScores(): ManScores {
    const of = (side: Side): number | null =>
      this.scores[side].length < MIN_GAMES ? null : typicalScore(this.scores[side]);
    return { first: of("first"), second: of("second") };
  }

  add(trace: GameTrace, game: GamePlay, firstIsWhite: boolean): void {
    this.games++;
    const points = pointsOfWhite(game.result);
    if (points === 1 || game.result === "*") return;
    const winner = points > 1 ? "white" : "black";
    trace.read(game);
    const found: Record<Side, number[]> = { first: [], second: [] };
    for (let choice = 0; choice < trace.choices; choice++) {
      const [ply, score] = [trace.plyOf(choice), trace.score(choice)];
      if (trace.pieces(ply) <= MAX_PIECES.ending) break;
      if (trace.materialLead(winner, ply) === 1 && !trace.isCapture(ply) && !Number.isNaN(score))
        found[(trace.mover(ply) === "white") === firstIsWhite ? "first" : "second"].push(score);
    }
    for (const side of ["first", "second"] as const) {
      const typical = typicalScore(found[side]);
      if (typical !== null) this.scores[side].push(manScoreFrom(typical, game.variant));
    }
  }
}
