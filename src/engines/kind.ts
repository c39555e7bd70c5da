// The interface of a kind of engine. `kinds.ts` lists the kinds.

import type * as z from "zod";
import type { EngineResources } from "./builtin/resources.js";
import type { StartOptions } from "./external/external-engine.js";
import type { FileKeys } from "./file-keys.js";
import type { Limit } from "./limit.js";
import type { Definition, Player } from "./player.js";
import type { RunningEngine } from "./running-engine.js";

/** The context that a game thread passes to every engine that it creates. */
export interface ThreadContext {
  readonly resources: EngineResources;
  readonly startOptions: StartOptions;
  /** Whether searches must run on another thread, so that this one can read from a pondering opponent. */
  readonly threaded: boolean;
  /** The time limit for a search without a clock on this thread, which the referee cannot interrupt. */
  readonly hangMs?: number;
  readonly stopRequested: () => boolean;
}

/** The settings of a run that an engine may be unable to play under. */
export interface RunConditions {
  readonly limit: Limit;
  readonly maxMoves: number;
}

/**
 * Reports and game threads load every kind, so a kind should import little. It builds its schema
 * and imports its adapter only on demand.
 */
export interface EngineKind<Own extends Definition = Definition> {
  /** The value of `protocol` in an engine file and in a stored run. */
  readonly protocol: string;
  /** Whether the engine runs as a child process, which has a start-up time and a protocol log. */
  readonly hasProcess: boolean;
  /** Whether `engine list` starts the engine to check that it loads. Starting many at once must be safe. */
  readonly isTriedByList?: boolean;
  keys(): z.ZodType<FileKeys>;
  /** Returns the data to hash for the identity. A stored definition must give the same data in every release. */
  identityInput(definition: Own): object;
  /** Creates an engine without starting it. The caller calls `start`. */
  create(player: Player & { definition: Own }, context: ThreadContext): Promise<RunningEngine>;
  /** Reconfigures an idle engine from `old` to `wanted`, to avoid a restart. Returns false if it cannot. */
  reuse?(engine: RunningEngine, old: Definition, wanted: Own): boolean;
  /** Warnings to show before a run. It throws if the engine cannot play the run at all. */
  cautions?(definition: Own, conditions: RunConditions): string[];
  ponders?(definition: Own): boolean;
  /** Returns the engine's `host:port` if that is fixed, in which case only one instance can play at a time. */
  fixedPort?(definition: Own): string | undefined;
  /** The size of the tablebase that has to be loaded for its games. */
  tablebasePieces?(definition: Own): number;
}
