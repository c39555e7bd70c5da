// A trainer makes a new engine from the games of a round.

import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import type { Loss, TrainingStart } from "../../results/training-report.js";
import type { Store } from "../../store/store.js";
import type { FitRequest } from "../texel.js";
import type { GameChoice } from "../training-games.js";

/** The progress that an external trainer has reported so far. */
export interface TrainerNotes {
  readonly losses: readonly Loss[];
  readonly output?: string;
}

export interface TrainingTask extends Pick<FitRequest, "run" | "onRun"> {
  readonly store: Store;
  readonly round: number;
  /** The engine whose weights are to be improved. */
  readonly best: ResolvedEngine;
  readonly games: GameChoice;
  /** Games that earlier rounds trained on, and that this round does not use. */
  readonly earlierGames: GameChoice;
  /** The path at which to write the trained engine's definition. */
  readonly out: string;
  /** Reports progress, replacing the previous notes. With "final", the notes are saved at once. */
  readonly onNotes: (notes: TrainerNotes, final?: "final") => void;
}

export interface Trainer {
  readonly kind: TrainingStart["trainer"];
  /** Throws if the trainer cannot work. It is called before any training games are played. */
  check?(): Promise<void>;
  /**
   * Trains, and writes the engine's definition atomically as the last step. Writes no definition if
   * there is nothing to learn. After an interruption, another call does the remaining work.
   */
  train(task: TrainingTask): Promise<void>;
}
