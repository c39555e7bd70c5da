// What crosses the queue. Each side checks all that it gets, and nothing here can name a command,
// a file or code to run.

import * as z from "zod";
import { MOST_TABLEBASE_PIECES } from "../endgame/material.js";
import { kindOf } from "../engines/kinds.js";
import type { AdjudicationRules } from "../game/adjudication.js";
import { isReason } from "../game/ending.js";
import type { PlayedGame } from "../game/record.js";
import { LIMITS } from "../input/limits.js";
import { COLOURS } from "../rules/colour.js";
import { VARIANTS } from "../rules/variant.js";
import type { Assignment } from "../run/executor.js";
import { weightsHashOf } from "./travelling-weights.js";

/** A worker declines a run spec of a version that it does not know. */
const MESSAGE_VERSIONS = [1, 2] as const;

/**
 * The lowest version that states the rules. A worker of version 1 would ignore `skipForced`, a Hub
 * engine's errors and a DXP engine's claims of a draw.
 */
function versionFor(
  { resign, draw, skipForced, drawClaims }: AdjudicationRules,
  players: Assignment["players"],
): 1 | 2 {
  const speaks = players.some(({ definition }) => kindOf(definition).sendsErrorsOrClaims);
  if (drawClaims === true && speaks) return 2;
  return skipForced === true && (resign !== null || draw !== null) ? 2 : 1;
}

const count = z.int().nonnegative();
const ms = z.number().nonnegative();
const hash = z.string().regex(/^[0-9a-f]{64}$/);
const name = z.string().min(1).max(200);
const options = z.record(z.string(), z.union([z.number(), z.boolean(), z.string()]));

function byColour<T>(schema: z.ZodType<T>): z.ZodType<Record<"white" | "black", T>> {
  return z.object({ white: schema, black: schema });
}

const LIMIT = z.object({
  depth: z.int().min(1).max(LIMITS.depth).optional(),
  nodes: count.optional(),
  moveMs: ms.optional(),
  timeControl: z
    .object({ moves: z.int().min(1).optional(), baseMs: ms, incrementMs: ms })
    .optional(),
});

const ENGINE_SPEC = z.object({
  name: z.string(),
  identity: hash,
  options,
  limit: LIMIT.nullable(),
  /** Only a built-in engine has one. */
  kernel: hash.optional(),
  /** Weights that the coordinator offers. */
  weights: hash.optional(),
  /** Whether its identity covers the files that it is pointed to, besides those that it lists. */
  hashesNamed: z.boolean().optional(),
  source: z
    .object({ engine: z.string(), commit: z.string().regex(/^[0-9a-f]{40,64}$/) })
    .optional(),
});

export const RUN_SPEC = z.object({
  version: z.literal(MESSAGE_VERSIONS, "the coordinator is another version of damarena"),
  players: z.array(ENGINE_SPEC),
  settings: z.object({
    variant: z.enum(VARIANTS),
    limit: LIMIT,
    timeMarginMs: ms,
    hangMs: ms,
    startupMs: ms,
    randomPlies: count.max(1000).optional(),
    adjudication: z.object({
      resign: z.object({ score: count, moves: count, sides: count }).nullable(),
      draw: z.object({ score: count, moves: count, after: count }).nullable(),
      maxMoves: count,
      drawClaims: z.boolean().optional(),
      tablebase: count.max(MOST_TABLEBASE_PIECES).optional(),
      skipForced: z.boolean().optional(),
    }),
  }),
  /** Workers whose games have failed their check. */
  barred: z.array(z.string()),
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
    options: byColour(z.record(z.string(), z.number())).optional(),
  }),
);

export const HEARTBEAT = z.object({
  name,
  threads: z.int().min(1).max(LIMITS.concurrency),
  /** Changes for as long as the worker lives. Two machines' clocks could not be compared. */
  beat: z.number(),
  declined: z.string().max(2000).optional(),
});

export type Heartbeat = z.output<typeof HEARTBEAT>;

const RETURNED_GAME = z.object({
  moves: z.string(),
  searches: z.string(),
  winner: z.enum(COLOURS).nullable(),
  reason: z.string().refine(isReason),
  detail: z.string().max(4000).optional(),
});

/** Has a game for each one of its batch, in the same order. */
export const FINISHED_BATCH = z.object({
  id: name,
  name,
  timeFactor: z.number().positive(),
  /** The time that the games took, without any waiting. */
  ms,
  games: z.array(RETURNED_GAME),
});

export type FinishedBatch = z.input<typeof FINISHED_BATCH>;
export type ReturnedGame = z.output<typeof RETURNED_GAME>;

export function runSpecOf(
  { settings, players }: Pick<Assignment, "settings" | "players">,
  barred: Iterable<string>,
): RunSpec {
  const engines = players.map((player) => ({
    ...player,
    ...player.definition,
    weights: weightsHashOf(player.definition),
    hashesNamed: "named" in player.definition,
  }));
  // Parsing leaves out all that the schema does not name, such as commands and paths.
  return RUN_SPEC.parse({
    version: versionFor(settings.adjudication, players),
    players: engines,
    settings,
    barred: [...barred],
  });
}

export function returnedGame({
  record: { moves, searches, ending },
}: PlayedGame): z.input<typeof RETURNED_GAME> {
  return { moves, searches: Buffer.from(searches).toString("base64"), ...ending };
}
