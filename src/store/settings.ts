// What a run was asked to do. This is a stored format: fields may be added, but keep their meaning.

import type { CommitsApart } from "../engines/builds/commits-apart.js";
import type { EngineFile } from "../engines/definitions/engine-file.js";
import type { Definition } from "../engines/player.js";
import type { GameSettings } from "../game/settings.js";
import type { FoundBook } from "../openings/find-book.js";
import type { Order } from "../openings/order.js";
import type { Sprt } from "../stats/sprt.js";
import type { TieBreak } from "../stats/tie-breaks.js";
import type { Parameter } from "../stats/spsa.js";

/** Has a key for each format of play, which `formats/registry.ts` adds. */
export interface FormatNames {}

export type FormatName = keyof FormatNames;

export interface SpsaSettings {
  readonly parameters: readonly Parameter[];
  /** Pairs are scheduled in steps of this many, each around the values reached two steps before. */
  readonly stepPairs: number;
  /** The definition to write at the end. */
  readonly out: string;
  /** The test that the result is then to pass. */
  readonly verify: Sprt | null;
}

/** An engine of a stage that has yet to be played. */
export interface PlannedEngine {
  readonly name: string;
  /** As on the command line, but with any branch replaced by its commit. */
  readonly spec: string;
  /** If it is known, the engine must still have it when its stage begins. */
  readonly identity?: string;
  /** For a work tree: the folder with the copy of its uncommitted edits. */
  readonly edits?: string;
}

/**
 * An engine of a lab's test as it was submitted. One from git has yet to be built from its `file`.
 * @internal
 */
export type FixedEngine = { readonly definition: Definition } | { readonly file: EngineFile };

export interface PlannedStage {
  readonly engines: readonly PlannedEngine[];
  /** As in a run file. */
  readonly choices: Readonly<Record<string, unknown>>;
  /**
   * In a lab's test, the book as it was at the submission. Its openings are an asset.
   * @internal
   */
  readonly book?: Omit<FoundBook, "book"> & { readonly hash: string };
}

/** Runs of which each is played only if the one before has passed. */
export interface StagePlan {
  /** The uids of the runs follow from it. */
  readonly uid: string;
  readonly kind: FormatName;
  /** The names of the runs begin with it. */
  readonly name: string | null;
  /** The folders that engine and book paths start from. */
  readonly bases?: { readonly engines?: string; readonly book?: string };
  readonly stages: readonly PlannedStage[];
  /**
   * By their specs.
   * @internal
   */
  readonly fixed?: Readonly<Record<string, FixedEngine>>;
}

export interface PlaySettings extends GameSettings {
  readonly kind: FormatName;
  /** For each pairing. */
  readonly pairs: number;
  /** The most sudden-death pairs that a level knockout tie gets. */
  readonly tieBreakPairs: number;
  /** Only for an event that is played round by round. */
  readonly rounds?: number;
  /** Each pairing is one game, in which its first engine has White. That game counts as its one pair. */
  readonly single?: boolean;
  /** Only for a Swiss event: the points of a bye. Stored runs may lack it. */
  readonly byePoints?: number;
  /** What orders the engines that are level in the standings. Stored runs may lack it. */
  readonly tieBreaks?: readonly TieBreak[];
  readonly sprt: Sprt | null;
  /** A test ends after this many pairs if the engines played the same moves in all. Without it, it plays on. */
  readonly identicalAfter?: number;
  readonly book: {
    readonly name: string;
    readonly hash: string;
    readonly size: number;
    readonly order: Order;
  };
  /** In a match or a gauntlet of engines from git: how far the first engine is from the one in each seat. */
  readonly commitsApart?: readonly (CommitsApart | null)[];
  /** SPSA only. */
  readonly spsa?: SpsaSettings;
  /** Only for one of several stages: its number, from 1, and the plan of them all. */
  readonly stage?: { readonly number: number; readonly plan: StagePlan };
  readonly seed: number;
  readonly concurrency: number;
  /** Whether the user chose `concurrency`. If not, each session fits it to its machine. Stored runs may lack it. */
  readonly concurrencyGiven?: boolean;
  /** Whether each game is pinned to a core. */
  readonly pin: boolean;
  /** The run stops when more than this percentage of its games are forfeited. */
  readonly maxFaultRate: number;
  /** The version of damarena that began the run. */
  readonly version: string;
}

export interface ImportSettings {
  readonly kind: "import";
  readonly files: readonly string[];
}

export interface FitSettings {
  readonly kind: "texel";
  /** The engine, or the source of the features. */
  readonly subject: string;
  readonly runs: readonly number[];
  readonly out: string;
}

export type RunSettings = PlaySettings | ImportSettings | FitSettings;

export function isPlayed(settings: RunSettings): settings is PlaySettings {
  return "book" in settings;
}

export function gamesPerPair({ single }: Pick<PlaySettings, "single">): 1 | 2 {
  return single === true ? 1 : 2;
}

/** An event that was stored without this setting gives 2 points, however long its meetings are. */
export function byePointsOf({ byePoints = 2 }: Pick<PlaySettings, "byePoints">): number {
  return byePoints;
}

export function isSingle(settings: RunSettings): boolean {
  return isPlayed(settings) && settings.single === true;
}

export function isInRounds(settings: RunSettings): boolean {
  return isPlayed(settings) && settings.rounds !== undefined;
}
