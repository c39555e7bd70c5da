// The stored settings of a run. Fields may be added, but existing fields must keep their meaning.

import type { CommitsApart } from "../engines/builds/commits-apart.js";
import type { EngineFile } from "../engines/definitions/engine-file.js";
import type { Limit } from "../engines/limit.js";
import type { Definition, Player } from "../engines/player.js";
import type { GameSettings } from "../game/settings.js";
import type { FoundBook } from "../openings/find-book.js";
import type { Order } from "../openings/order.js";
import type { Sprt } from "../stats/sprt.js";
import type { TieBreak } from "../stats/tie-breaks.js";
import type { Parameter } from "../stats/spsa.js";

/** Has one key for each tournament format. `formats/registry.ts` adds the keys. */
export interface FormatNames {}

export type FormatName = keyof FormatNames;

export interface SpsaSettings {
  readonly parameters: readonly Parameter[];
  /**
   * The number of pairs in a step. Step n perturbs the parameter values from the end of step n - 2.
   */
  readonly stepPairs: number;
  /** The path of the engine file to write at the end. */
  readonly out: string;
  /** The SPRT that the tuned engine must then pass. */
  readonly verify: Sprt | null;
  /** Set if the run plays quick games. It is the limit that the user gave, for that SPRT. */
  readonly wholeLimit?: Limit;
}

/** An engine in a stage that has not been played yet. */
export interface PlannedEngine {
  readonly name: string;
  /** The engine as written on the command line, but with any branch replaced by its commit. */
  readonly spec: string;
  /** If set, the engine must still have this identity when its stage starts. */
  readonly identity?: string;
  /** For a work tree: the folder with the copy of its uncommitted edits. */
  readonly edits?: string;
  /** The weights that were uploaded with a lab's test. They are stored as the asset `hash`. */
  readonly weights?: { readonly hash: string; readonly option: string; readonly fileName: string };
}

/**
 * A copy of a lab test's engine, made at submission. An engine from git is built later from its
 * `file`, and its own book must then still have the hash `ownBook`. @internal
 */
export type FixedEngine =
  { readonly definition: Definition } | { readonly file: EngineFile; readonly ownBook?: string };

/** A lab test's book, as it was at submission. Its openings are stored under `hash`. @internal */
export type FixedBook = Omit<FoundBook, "book"> & { readonly hash: string };

/** The engine and the book of a lab's bisection or training, as they were at submission. @internal */
export interface SubmittedInputs {
  /** The engine's file, without its trainer's command. */
  readonly file: EngineFile;
  /** Absent for an engine from git, which is built later from `file`. */
  readonly player?: Player;
  readonly book: FixedBook;
}

export interface PlannedStage {
  readonly engines: readonly PlannedEngine[];
  /** The stage's settings, in the format of a run file. */
  readonly choices: Readonly<Record<string, unknown>>;
  /** Set only for a lab's test. @internal */
  readonly book?: FixedBook;
}

/** A sequence of runs. Each run is played only if the previous run passed. */
export interface StagePlan {
  /** Only in runs of earlier releases, which derived the uids of the stages' runs from it. */
  readonly uid: string;
  readonly kind: FormatName;
  /** The prefix of the runs' names. */
  readonly name: string | null;
  /** The base folders for relative engine and book paths. */
  readonly bases?: { readonly engines?: string; readonly book?: string };
  readonly stages: readonly PlannedStage[];
  /** The engines as they were when a lab's test was submitted, keyed by engine spec. @internal */
  readonly fixed?: Readonly<Record<string, FixedEngine>>;
}

export interface PlaySettings extends GameSettings {
  readonly kind: FormatName;
  /** The number of pairs for each pairing. */
  readonly pairs: number;
  /** The maximum number of sudden-death pairs for a tied knockout pairing. */
  readonly tieBreakPairs: number;
  /** The number of rounds, for an event that is played round by round. */
  readonly rounds?: number;
  /** If true, each pairing is one game, which counts as one pair. The first engine has White. */
  readonly single?: boolean;
  /** The points for a bye, in a Swiss event. Older stored runs lack this. */
  readonly byePoints?: number;
  /** The tie-breaks for the standings, in order. Older stored runs lack this. */
  readonly tieBreaks?: readonly TieBreak[];
  readonly sprt: Sprt | null;
  /** If set, a test ends after this many pairs when both games of every pair had the same moves. */
  readonly identicalAfter?: number;
  readonly book: {
    readonly name: string;
    readonly hash: string;
    readonly size: number;
    readonly order: Order;
  };
  /**
   * In a match or gauntlet of engines from git: how far the first engine's commit is from each
   * other engine's.
   */
  readonly commitsApart?: readonly (CommitsApart | null)[];
  /** In a gauntlet: the seats of one engine that plays at several odds. */
  readonly oddsSeats?: readonly number[];
  readonly spsa?: SpsaSettings;
  /** Only in runs of earlier releases: the stage's number (from 1) and the plan of all stages. */
  readonly stage?: { readonly number: number; readonly plan: StagePlan };
  readonly seed: number;
  readonly concurrency: number;
  /**
   * Whether the user set `concurrency`. If not, it is fitted to the machine at each resume. Older
   * runs lack this.
   */
  readonly concurrencyGiven?: boolean;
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
  /** What is tuned: an engine's name, or the file with the user's own evaluation features. */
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

/** Returns the points for a bye. Older runs lack this setting, and always give 2 points. */
export function byePointsOf({ byePoints = 2 }: Pick<PlaySettings, "byePoints">): number {
  return byePoints;
}

export function isSingle(settings: RunSettings): boolean {
  return isPlayed(settings) && settings.single === true;
}

export function isInRounds(settings: RunSettings): boolean {
  return isPlayed(settings) && settings.rounds !== undefined;
}
