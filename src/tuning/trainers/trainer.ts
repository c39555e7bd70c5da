// What a round asks of whatever learns from its games.

import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import type { Store } from "../../store/store.js";
import type { Loss, Training } from "../../store/trainings.js";
import type { GameChoice } from "../training-games.js";

/** What a trainer has to tell of its work so far. */
export interface TrainerNotes {
  readonly losses: readonly Loss[];
  readonly output?: string;
  /** The run that records a fit of our own. */
  readonly fit?: number;
}

export interface TrainingTask {
  readonly store: Store;
  readonly round: number;
  /** The engine whose weights are to be improved. */
  readonly best: ResolvedEngine;
  readonly games: GameChoice;
  /** Those that only earlier rounds learned from. */
  readonly earlierGames: GameChoice;
  /** Where the trained engine's definition goes. */
  readonly out: string;
  /** Each call replaces the notes of the one before. Final ones are saved at once. */
  readonly onNotes: (notes: TrainerNotes, final?: "final") => void;
}

export interface Trainer {
  readonly kind: Training["trainer"];
  /** Throws at anything that would keep it from training, before games are played for it. */
  check?(): Promise<void>;
  /**
   * Writes the definition, last and whole, or nothing if it finds nothing to learn. It may be called
   * again after any stop, and then does only what is left.
   */
  train(task: TrainingTask): Promise<void>;
}
