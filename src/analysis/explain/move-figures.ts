// Statistics for each engine: its depth and time by move number, and its game results by score.

import type { MoveStretch, ScoreBand } from "./explanation.js";
import type { GameTrace } from "./game-trace.js";
import type { Side } from "./pair-facts.js";

const STRETCH_MOVES = 10;
const STRETCHES = 9;

/** The scores at which a slight, a clear and a large advantage begin, for either side. */
const [SLIGHT, CLEAR, LARGE] = [30, 100, 300];
const BANDS = [
  [null, -LARGE],
  [1 - LARGE, -CLEAR],
  [1 - CLEAR, -SLIGHT],
  [1 - SLIGHT, SLIGHT - 1],
  [SLIGHT, CLEAR - 1],
  [CLEAR, LARGE - 1],
  [LARGE, null],
] as const;

/** Maps `score + LARGE` to an index in `BANDS`. A table is faster than mispredicted branches. */
const BAND_OF = Uint8Array.from({ length: 2 * LARGE + 1 }, (_, index) =>
  BANDS.findIndex(([, to]) => to === null || index - LARGE <= to),
);

function bandOf(score: number): number {
  return BAND_OF[(Math.min(Math.max(score, -LARGE), LARGE) | 0) + LARGE] ?? 0;
}

function mean(sum: number, count: number): number | null {
  return count === 0 ? null : sum / count;
}

class EngineSums {
  readonly stretches = Array.from({ length: STRETCHES }, () => ({
    moves: 0,
    timeMs: 0,
    searches: 0,
    depths: 0,
  }));
  readonly bands = BANDS.map(() => ({ moves: 0, points: 0 }));
}

export class MoveFigures {
  /** The sums of the first engine and of the second. */
  readonly sums = [new EngineSums(), new EngineSums()] as const;

  /** `points` is what the first engine scored: 2, 1 or 0. */
  add(trace: GameTrace, firstIsWhite: boolean, points: number): void {
    const skipped = trace.nextOf("white", 0);
    for (let choice = 0; choice < trace.choices; choice++) {
      const engine = trace.sideOf(choice) ^ Number(!firstIsWhite);
      const figures = this.sums[engine];
      const index = ((trace.plyOf(choice) + skipped) / (2 * STRETCH_MOVES)) | 0;
      const stretch = figures?.stretches[Math.min(index, STRETCHES - 1)];
      if (stretch === undefined) continue;
      stretch.moves++;
      stretch.timeMs += trace.timeMs(choice);
      const depth = trace.depth(choice);
      if (!Number.isNaN(depth)) {
        stretch.searches++;
        stretch.depths += depth;
      }
      const score = trace.score(choice);
      const band = Number.isNaN(score) ? undefined : figures?.bands[bandOf(score)];
      if (band === undefined) continue;
      band.moves++;
      band.points += points + engine * (2 - 2 * points);
    }
  }

  of(side: Side): { byMove: MoveStretch[]; byScore: ScoreBand[] } {
    const { stretches, bands } = this.sums[side === "first" ? 0 : 1];
    return {
      byMove: stretches.map(({ moves, timeMs, searches, depths }, index) => ({
        fromMove: index * STRETCH_MOVES + 1,
        toMove: index === STRETCHES - 1 ? null : (index + 1) * STRETCH_MOVES,
        moves,
        meanDepth: mean(depths, searches),
        // Imported games may have scores but no times.
        meanMoveMs: timeMs > 0 ? timeMs / moves : null,
      })),
      byScore: BANDS.map(([from, to], index) => {
        const { moves = 0, points = 0 } = bands[index] ?? {};
        return { from, to, moves, result: mean(points / 2, moves) };
      }),
    };
  }
}
