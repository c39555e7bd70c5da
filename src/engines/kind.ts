// What the rest of damarena may ask about a kind of engine. `kinds.ts` lists the kinds.

import type * as z from "zod";
import type { EngineResources } from "./builtin/resources.js";
import type { StartOptions } from "./external/external-engine.js";
import type { FileKeys } from "./file-keys.js";
import type { Limit } from "./limit.js";
import type { Definition, Player } from "./player.js";
import type { RunningEngine } from "./running-engine.js";

/** What the thread that plays games gives an engine of any kind. */
export interface ThreadContext {
  readonly resources: EngineResources;
  readonly startOptions: StartOptions;
  /** Whether a search must leave this thread free, to read from an opponent that ponders. */
  readonly threaded: boolean;
  /** How long a search without a clock may keep this thread. The referee cannot interrupt such a search. */
  readonly hangMs?: number;
  readonly stopRequested: () => boolean;
}

/** The settings of a run that an engine may be unable to play under. */
export interface RunConditions {
  readonly limit: Limit;
  readonly maxMoves: number;
}

/**
 * Reports and game threads load every kind, so a description imports little: it builds its schema,
 * and imports its adapter, only when asked.
 */
export interface EngineKind<Own extends Definition = Definition> {
  /** The value of `protocol` in an engine file and in a stored run. */
  readonly protocol: string;
  /** Whether it runs as a child process, with a start-up to wait for and a conversation to log. */
  readonly hasProcess: boolean;
  /** Whether `engine list` starts it unasked, to see that it loads. It must be safe to start many at once. */
  readonly isTriedByList?: boolean;
  /** All the keys that its engine file may have. */
  keys(): z.ZodType<FileKeys>;
  /** What is hashed for its identity. A stored definition must give the same in every release. */
  identityInput(definition: Own): object;
  /** An engine on which `start` has yet to be called. */
  create(player: Player & { definition: Own }, context: ThreadContext): Promise<RunningEngine>;
  /** Turns the idle `engine`, made from `old`, into `wanted` if it can, which saves a start. */
  reuse?(engine: RunningEngine, old: Definition, wanted: Own): boolean;
  /** Warnings to show before a run. It throws if the engine cannot play the run at all. */
  cautions?(definition: Own, conditions: RunConditions): string[];
  /** Whether it searches on the opponent's time. */
  ponders?(definition: Own): boolean;
  /** Its `host:port`, if it has only one, so that only one instance can play at a time. */
  fixedPort?(definition: Own): string | undefined;
  /** The size of the tablebase that has to be loaded for its games. */
  tablebasePieces?(definition: Own): number;
}
