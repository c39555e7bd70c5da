// The messages that go through the queue. Each side validates what it receives, and no message can
// name a command, a file or code to run.

import * as z from "zod";
import { MAX_TABLEBASE_PIECES } from "../endgame/material.js";
import type { Limit, TimeControl } from "../engines/limit.js";
import type { AdjudicationRules } from "../game/adjudication.js";
import { isReason } from "../game/ending.js";
import { MAX_RECORD_LENGTH, type LiveGame } from "../game/live-game.js";
import type { PlayedGame } from "../game/record.js";
import type { GameSettings } from "../game/settings.js";
import { LIMITS } from "../input/limits.js";
import type { StoredFields } from "../input/run-setting.js";
import { COLOURS } from "../rules/colour.js";
import { VARIANTS } from "../rules/variant.js";
import type { Assignment } from "../run/executor.js";
import { ALL_SETTINGS } from "../run/run-settings.js";
import { settingsWhere } from "../run/stored-settings.js";
import { COMMIT_HASH } from "../system/git/repository.js";
import { weightsHashOf } from "./weight-transfer.js";

/** A worker declines a run whose version differs, because the worker could misread the messages. */
const MESSAGE_VERSION = 4;

const count = z.int().nonnegative();
const ms = z.number().nonnegative();
const hash = z.string().regex(/^[0-9a-f]{64}$/);
const name = z.string().min(1).max(200);
const options = z.record(z.string(), z.union([z.number(), z.boolean(), z.string()]));

function byColour<T>(schema: z.ZodType<T>): z.ZodType<Record<"white" | "black", T>> {
  return z.object({ white: schema, black: schema });
}

function periods(most: number): z.ZodType<TimeControl> {
  const period = z.object({ moves: z.int().min(1).optional(), baseMs: ms, incrementMs: ms });
  return most === 1 ? period : period.extend({ next: periods(most - 1).optional() });
}

const LIMIT = z.object({
  depth: z.int().min(1).max(LIMITS.depth).optional(),
  nodes: count.optional(),
  moveMs: ms.optional(),
  timeControl: periods(LIMITS.clockPeriods).optional(),
} satisfies SchemasFor<Limit>);

/** The node count of an engine's search to a fixed depth, which is used to compare builds. */
const SIGNATURE = z.object({ depth: z.int().min(1).max(LIMITS.depth), nodes: count });

export type Signature = z.output<typeof SIGNATURE>;
/** Signatures by engine identity. */
export type Signatures = ReadonlyMap<string, Signature>;

const ENGINE_SPEC = z.object({
  name: z.string(),
  identity: hash,
  options,
  limit: LIMIT.nullable(),
  /** For a built-in engine, the hash of its WebAssembly code. */
  kernel: hash.optional(),
  /** The hash of the evaluation weights, which the worker can download from the coordinator. */
  weights: hash.optional(),
  /** The book that the engine plays from, which the worker downloads like weights. */
  ownBook: z.object({ hash, variant: z.enum(VARIANTS) }).optional(),
  /**
   * Whether the engine's identity hash also covers the files whose paths appear in its arguments,
   * settings and options.
   */
  hashesNamed: z.boolean().optional(),
  source: z.object({ engine: z.string(), commit: z.string().regex(COMMIT_HASH) }).optional(),
  signature: SIGNATURE.optional(),
});

const OTHER_VERSION = "the coordinator is another version of damarena";

/** Requires one schema for each field of `Type`, so a forgotten field is a compile error. */
type SchemasFor<Type> = { readonly [Key in keyof Required<Type>]: z.ZodType<Type[Key]> };

const ADJUDICATION = {
  resign: z.object({ score: count, moves: count, sides: count }).nullable(),
  draw: z.object({ score: count, moves: count, after: count }).nullable(),
  maxMoves: count,
  drawClaims: z.boolean().optional(),
  tablebase: count.max(MAX_TABLEBASE_PIECES).optional(),
  skipForced: z.boolean().optional(),
  repetitionByVariant: z.boolean().optional(),
} satisfies SchemasFor<AdjudicationRules>;

/**
 * The game settings that have the same name in a stored run as in the user's input. Their schemas
 * come from `ALL_SETTINGS`.
 */
const BY_NAME: Pick<typeof ALL_SETTINGS, keyof StoredFields<typeof ALL_SETTINGS, "game">> =
  settingsWhere(ALL_SETTINGS, ({ scope, storedAs }) => scope === "game" && storedAs === undefined);

const GAME_SETTINGS = {
  ...BY_NAME,
  variant: z.enum(VARIANTS),
  limit: LIMIT,
  timeMarginMs: ms,
  hangMs: ms,
  interruptsHangs: z.boolean().optional(),
  startupMs: ms,
  adjudication: z.strictObject(ADJUDICATION, OTHER_VERSION),
} satisfies SchemasFor<GameSettings>;

export const RUN_SPEC = z.object({
  version: z.literal(MESSAGE_VERSION, OTHER_VERSION),
  players: z.array(ENGINE_SPEC),
  // The schema is strict, so a worker declines a run that has a setting unknown to the worker.
  settings: z.strictObject(GAME_SETTINGS, OTHER_VERSION),
  /** The ids of the workers that are excluded from the run, because they returned invalid games. */
  barred: z.array(z.string()),
  /** Whether workers should send their games in progress, for live display. */
  watched: z.boolean().optional(),
});

export type RunSpec = z.output<typeof RUN_SPEC>;
export type EngineSpec = RunSpec["players"][number];

export const BATCH = z.array(
  z.object({
    pairing: count,
    number: count,
    seats: byColour(count),
    opening: z.string(),
    seed: count,
    quick: z.literal(true).optional(),
    options: byColour(z.record(z.string(), z.number())).optional(),
  }),
);

const fen = z.string().max(400);
const square = z.int().min(1).max(50);
const MOVE = z.object({ from: square, to: square, captures: z.array(square).max(50) });

const LIVE_GAME = z.object({
  pairing: count,
  number: count,
  fen,
  plies: count,
  last: z.object({ fen, move: MOVE }).nullable(),
  record: z.object({ fen: fen.nullable(), moves: z.string().max(MAX_RECORD_LENGTH) }).optional(),
  sides: byColour(
    z.object({
      seat: count,
      clockMs: ms.nullable(),
      outlook: z
        .object({
          fen,
          score: z.number(),
          depth: z.number().optional(),
          line: z.array(MOVE).max(50),
        })
        .nullable(),
    }),
  ),
  thinkingMs: ms,
});

export const HEARTBEAT = z.object({
  name,
  threads: z.int().min(1).max(LIMITS.concurrency),
  /** A counter that changes while the worker is alive. A timestamp would not work, because clocks differ. */
  beat: z.number(),
  declined: z.string().max(2000).optional(),
  /**
   * The games in progress, sent only while someone watches. An invalid list is ignored, so that the
   * rest of the heartbeat is still accepted.
   */
  games: z.array(LIVE_GAME).optional().catch(undefined),
});

export type Heartbeat = Omit<z.output<typeof HEARTBEAT>, "games"> & {
  readonly games?: readonly LiveGame[];
};

/** The message that a worker sends to any listening lab server, even if the worker is idle. */
export const PRESENCE = z.object({
  id: name,
  name,
  threads: HEARTBEAT.shape.threads,
  timeFactor: z.number().positive(),
  /** The number of games that the worker has played since it started. */
  games: count,
});

export type Presence = z.output<typeof PRESENCE>;

const RETURNED_GAME = z.object({
  moves: z.string(),
  searches: z.string(),
  winner: z.enum(COLOURS).nullable(),
  reason: z.string().refine(isReason),
  detail: z.string().max(4000).optional(),
});

/** A worker's reply to a batch. It has one game for each game of the batch, in the same order. */
export const FINISHED_BATCH = z.object({
  id: name,
  name,
  timeFactor: z.number().positive(),
  /** The time spent playing the games, without any waiting. */
  ms,
  games: z.array(RETURNED_GAME),
});

export type FinishedBatch = z.input<typeof FINISHED_BATCH>;
export type ReturnedGame = z.output<typeof RETURNED_GAME>;

export function runSpecOf(
  { settings, players }: Pick<Assignment, "settings" | "players">,
  barred: Iterable<string>,
  signatures: Signatures = new Map(),
): RunSpec {
  const engines = players.map((player) => ({
    ...player,
    ...player.definition,
    weights: weightsHashOf(player.definition),
    hashesNamed: "named" in player.definition,
    signature: signatures.get(player.identity),
  }));
  // Parsing removes every field that is not in the schema, such as commands and paths.
  return RUN_SPEC.parse({
    version: MESSAGE_VERSION,
    players: engines,
    settings: z.object(GAME_SETTINGS).parse(settings),
    barred: [...barred],
  });
}

export function returnedGame({
  record: { moves, searches, ending },
}: PlayedGame): z.input<typeof RETURNED_GAME> {
  return { moves, searches: Buffer.from(searches).toString("base64"), ...ending };
}

/** Returns `undefined` if the text is not a valid message. */
export function parseMessage<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
