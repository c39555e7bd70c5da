import type { GameRecord } from "../game/record.js";
import type { ScheduledGame } from "./schedule.js";

export interface PlayedGame extends Pick<ScheduledGame, "pairing" | "number" | "seats"> {
  readonly record: GameRecord;
}

/** The games of a batch that were finished. Any others were stopped, or met with `failure`. */
export interface BatchResult {
  readonly played: readonly PlayedGame[];
  /** Trouble that is not an engine's play. It ends the run, and is never a game's result. */
  readonly failure?: string;
}

/** Turns scheduled games into records. It is the only part that knows where games are played. */
export interface Executor {
  /** How many batches to keep in flight. */
  readonly slots: number;
  /** How many games to put in the next batch. */
  readonly batchSize: number;
  /** Resolves when play can begin. */
  ready(): Promise<void>;
  play(games: readonly ScheduledGame[]): Promise<BatchResult>;
  /** Makes every batch in flight return soon. */
  stop(): void;
  close(): Promise<void>;
}
