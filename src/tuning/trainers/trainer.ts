// A trainer makes a new engine from the games of a round.

import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import type { Loss, TrainingStart } from "../../results/training-report.js";
import type { Store } from "../../store/store.js";
import type { FitRequest } from "../texel.js";
import type { GameChoice } from "../training-games.js";

/** The progress that an outside trainer has reported so far. */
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
  /** The games that only earlier rounds learned from. */
  readonly earlierGames: GameChoice;
  /** Where the trained engine's definition goes. */
  readonly out: string;
  /** Each call replaces the notes of the one before. Final ones are saved at once. */
  readonly onNotes: (notes: TrainerNotes, final?: "final") => void;
}

export interface Trainer {
  readonly kind: TrainingStart["trainer"];
  /** Throws if the trainer cannot work. It is called before games are played for it. */
  check?(): Promise<void>;
  /**
   * Writes the definition, last and whole, or nothing if it finds nothing to learn. It may be called
   * again after any stop, and then does only what is left.
   */
  train(task: TrainingTask): Promise<void>;
}
