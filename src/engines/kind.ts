// The interface of a kind of engine. `kinds.ts` lists the kinds.

import type * as z from "zod";
import type { EngineResources } from "./builtin/resources.js";
import type { StartOptions } from "./external/external-engine.js";
import type { BuiltinKeys, ExternalKeys } from "./file-keys.js";
import type { Limit } from "./limit.js";
import type { Definition, Player } from "./player.js";
import type { RunningEngine } from "./running-engine.js";

/** The context that a game thread passes to every engine that it creates. */
export interface ThreadContext {
  readonly resources: EngineResources;
  readonly startOptions: StartOptions;
  /**
   * Whether a built-in engine searches on a separate thread. This thread then stays free to read
   * the output of an opponent that is pondering.
   */
  readonly threaded: boolean;
  /**
   * The longest time that a search on this thread may take if its limit is only depth or nodes. The
   * referee cannot interrupt such a search, so the engine must stop itself.
   */
  readonly hangMs?: number;
  readonly stopRequested: () => boolean;
}

/** The settings of a run that some engines cannot support. */
export interface RunConditions {
  readonly limit: Limit;
  readonly maxMoves: number;
}

/**
 * One kind of engine, such as Hub or DXP. Reports and game threads load every kind, so a kind
 * should build its schema and import its adapter only on demand.
 */
export interface EngineKind<Own extends Definition = Definition> {
  /** The value of `protocol` in an engine file and in a stored run. */
  readonly protocol: string;
  /**
   * Whether `engine list` starts the engine to check it. Set this only if it is safe to start
   * several such engines at the same time.
   */
  readonly isTriedByList?: boolean;
  keys(): z.ZodType<BuiltinKeys | ExternalKeys>;
  /** Returns the data to hash as the identity. It must stay the same in every release. */
  identityInput(definition: Own): object;
  /** Creates an engine without starting it. The caller calls `start`. */
  create(player: Player & { definition: Own }, context: ThreadContext): Promise<RunningEngine>;
  /** Reconfigures an idle engine from `old` to `wanted`. Returns false if it needs a restart. */
  reuse?(engine: RunningEngine, old: Definition, wanted: Own): boolean;
  /** Returns warnings to show before a run. Throws if the engine cannot play the run at all. */
  cautions?(definition: Own, conditions: RunConditions): string[];
  ponders?(definition: Own): boolean;
  /** Returns the engine's fixed `host:port`, if any. Such an engine plays one game at a time. */
  fixedPort?(definition: Own): string | undefined;
  /** The size of the tablebase, in pieces, that must be loaded for this engine's games. */
  tablebasePieces?(definition: Own): number;
}
