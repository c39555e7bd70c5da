// Stored games as training data for anyone's trainer. Records pass through these steps, in batches:
//
//     replay -> filters -> unique -> sample -> rescore -> shuffle -> file

import { tmpdir } from "node:os";
import { dirname } from "node:path";
import type { AnalystPool } from "../../analysis/analyst-pool.js";
import type { Store } from "../../store/store.js";
import { checkpoint } from "../../system/event-loop.js";
import { isStream, writeText, type Output } from "../../system/output-file.js";
import { trainingGames, type GameChoice, type TrainingGame } from "../training-games.js";
import type { PositionFormat, PositionsProgress, PositionsReport } from "./report.js";
import { LINE_FORMATS, linesOf } from "./lines.js";
import { writeNpy } from "./npy.js";
import { NO_SCORE, type Batches, type Records } from "./records.js";
import { recordsOf } from "./replay.js";
import { rescored } from "./rescore.js";
import type { Scratch } from "./scratch.js";
import { randomFor, shuffled, SEED_USES } from "./shuffle.js";
import { withoutRepeats } from "./unique.js";

export interface PositionsRequest {
  readonly out: Output;
  readonly format: PositionFormat;
  readonly skipPlies?: number;
  readonly minPieces?: number;
  readonly maxScore?: number;
  readonly unique?: boolean;
  readonly sample?: number;
  readonly rescore?: AnalystPool;
  readonly shuffle?: boolean;
  readonly seed?: number;
  /**
   * The games of an earlier export. Each group (the games with the same opening) gets a number. The
   * groups of these games are numbered first, so that they keep the numbers that they had.
   */
  readonly earlierGames?: GameChoice;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: PositionsProgress) => void;
  readonly onWarning?: (message: string) => void;
}

/**
 * This many records take 9 MB. If this number changes, an export with more records is shuffled into
 * a different order, even with the same seed.
 */
const RECORDS_IN_MEMORY = 2 ** 18;

/** The settings that drop positions one by one. A filter runs only if its setting is given. */
type Filter = "skipPlies" | "minPieces" | "maxScore" | "sample";
type RecordTest = (batch: Records, index: number) => boolean;

class PositionsExport {
  readonly counts = { positions: 0, unscored: 0, games: 0, droppedGames: 0 };
  readonly dropped = {
    opening: 0,
    notQuiet: 0,
    skipPlies: 0,
    minPieces: 0,
    maxScore: 0,
    duplicate: 0,
    sample: 0,
  };

  /** False until the output has consumed the last position. */
  isComplete = false;

  constructor(
    private readonly store: Store,
    private readonly choice: GameChoice,
    private readonly request: PositionsRequest,
  ) {}

  batches(): Batches {
    const { skipPlies = 0, minPieces = 0, maxScore = Infinity, sample = 1 } = this.request;
    const { out, rescore, seed = 0, signal, onProgress } = this.request;
    // Put temporary files beside the output, because the system's temporary folder is often in RAM.
    const folder = isStream(out.file) ? tmpdir() : dirname(out.file);
    const scratch: Scratch = { folder, inMemory: RECORDS_IN_MEMORY, signal };

    let batches = this.replayed();
    const keep = (reason: Filter, passes: RecordTest): void => {
      if (this.request[reason] !== undefined) batches = this.filtered(batches, reason, passes);
    };
    const hasSmallScore: RecordTest = (batch, index) =>
      batch.score(index) === NO_SCORE || Math.abs(batch.score(index)) <= maxScore;
    let serial = 0;

    keep("skipPlies", (batch, index) => batch.ply(index) >= skipPlies);
    keep("minPieces", (batch, index) => batch.pieces(index) >= minPieces);
    if (rescore === undefined) keep("maxScore", hasSmallScore);
    if (this.request.unique === true)
      batches = withoutRepeats(batches, scratch, (count) => (this.dropped.duplicate += count));
    keep("sample", () => randomFor(seed, SEED_USES.sample, serial++) < sample * 2 ** 32);
    if (rescore !== undefined) {
      const job = { ...rescore, variant: this.choice.variant, seed, signal };
      batches = rescored(batches, job, scratch, (positions, of) =>
        onProgress?.({ step: "rescoring", positions, of }),
      );
      keep("maxScore", hasSmallScore);
    }
    if (this.request.shuffle === true) batches = shuffled(batches, seed, scratch);
    return this.written(batches);
  }

  private *games(): Generator<TrainingGame> {
    const { counts, dropped } = this;
    for (const game of trainingGames(this.store, this.choice, () => counts.droppedGames++)) {
      const opening = Math.min(game.openingPlies, game.plies);
      counts.games++;
      dropped.opening += opening;
      // Count every position as not quiet for now. The quiet ones are subtracted later.
      dropped.notQuiet += game.plies - opening;
      yield game;
    }
  }

  private async *replayed(): Batches {
    const { earlierGames } = this.request;
    const earlier = earlierGames && trainingGames(this.store, earlierGames);
    for (const batch of recordsOf(this.games(), earlier)) {
      this.dropped.notQuiet -= batch.length;
      this.request.onProgress?.({ step: "reading", games: this.counts.games });
      await checkpoint(this.request.signal);
      yield batch;
    }
  }

  private async *filtered(batches: Batches, reason: Filter, passes: RecordTest): Batches {
    for await (const batch of batches) {
      const kept = batch.keep((index) => passes(batch, index));
      this.dropped[reason] += batch.length - kept.length;
      yield kept;
    }
  }

  private async *written(batches: Batches): Batches {
    const { counts } = this;
    for await (const batch of batches) {
      counts.positions += batch.length;
      for (let index = 0; index < batch.length; index++)
        if (batch.score(index) === NO_SCORE) counts.unscored++;
      this.request.onProgress?.({ step: "writing", positions: counts.positions });
      yield batch;
    }
    this.isComplete = true;
  }
}

/** Writes the quiet positions of the games. If the signal aborts, this throws its reason. */
export async function exportPositions(
  store: Store,
  games: GameChoice,
  request: PositionsRequest,
): Promise<PositionsReport> {
  const { out, format, signal } = request;
  const job = new PositionsExport(store, games, request);
  const writing =
    format === "npy"
      ? writeNpy(out, job.batches())
      : writeText(out, linesOf(job.batches(), LINE_FORMATS[format]), signal);
  await writing.catch((error: unknown) => {
    signal?.throwIfAborted();
    throw error;
  });
  if (!job.isComplete)
    request.onWarning?.("the reader of the output stopped early, so the counts are incomplete");
  return { file: out.file, format, ...job.counts, dropped: job.dropped };
}
