import type { Assets, Player } from "../engines/player.js";
import type { LiveGame } from "../game/live-game.js";
import type { PlayedGame } from "../game/record.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import type { PlaySettings } from "../store/settings.js";

/** The finished games of a batch. Games are missing if the run was stopped or `failure` is set. */
export interface BatchResult {
  readonly played: readonly PlayedGame[];
  /** An error that no engine caused. It stops the run, and no engine loses a game for it. */
  readonly failure?: string;
}

export interface LiveWorker {
  readonly name: string;
  readonly threads: number;
}

export interface Decline {
  readonly worker: string;
  readonly reason: string;
}

/** Plays scheduled games and returns their records. No other code knows where games are played. */
export interface Executor {
  readonly slots: number;
  /** The number of games to put in the next batch. A batch of several games never splits a pair. */
  readonly batchSize: number;
  /** The worker machines that are playing now, for an executor that uses workers. */
  readonly workers?: readonly LiveWorker[];
  readonly declines?: readonly Decline[];
  /** The warning that the queue server is unavailable, for as long as that lasts. */
  readonly outage?: string;
  /** Resolves when play can begin. Calls `onChange` when `slots` or `workers` may change. */
  ready(onChange: () => void): Promise<void>;
  play(games: readonly ScheduledGame[]): Promise<BatchResult>;
  /**
   * Returns the games in progress. Games with very short move times are included only if this
   * method is called regularly.
   */
  liveGames?(): Promise<readonly LiveGame[]>;
  /** Makes all running batches return as soon as possible. */
  stop(): void;
  close(): Promise<void>;
}

export interface Assignment {
  /** The run's unique id, which is the same in any database. */
  readonly uid: string;
  /** The run's number in its database. */
  readonly id?: number;
  readonly settings: PlaySettings;
  readonly players: readonly Player[];
  readonly assets: Assets;
  readonly onWarning: (message: string) => void;
}

export type ExecutorMaker = (assignment: Assignment) => Executor;

/** Decides where a run's games are played: on this machine, or on worker machines. */
export interface ExecutorProvider {
  /**
   * Whether worker machines play the games. Each worker uses its own builds of the engines, and
   * scales the time control to its speed.
   */
  readonly remote: boolean;
  /**
   * Checks that the games can be played, and throws if not. It is called before the run is stored.
   * `concurrency` is the number of games that this machine will play at once, unless workers play.
   */
  prepare(
    run: Pick<Assignment, "players" | "settings" | "assets">,
    hooks: { readonly signal?: AbortSignal; readonly onWarning?: (message: string) => void },
  ): Promise<{ readonly executorFor: ExecutorMaker; readonly concurrency?: number }>;
}
