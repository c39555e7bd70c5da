// The keys of engine files, apart from those that only one protocol has.

import * as z from "zod";
import { anyText, expected, listOf, oneOf, realNumber, text, truth } from "../input/values.js";
import { VARIANTS } from "../rules/variant.js";
import type { ExternalDefinition } from "./external/definition.js";
import { TRAINING_TABLE } from "./external/training-table.js";
import { LIMIT_SETTINGS } from "./limit.js";

const MAX_BUILD_SECONDS = 7 * 24 * 60 * 60;
const FILE_NAME = /^(?!\.\.?$)[^\\/]+$/;

/** @internal */
export function oddsKey(): z.ZodOptional<z.ZodType<number>> {
  return realNumber(0.001, 10_000).optional();
}

/**
 * Each set of keys is wrapped in a function, so that its schemas are built only when needed. A
 * thread that never reads an engine file then does not spend time on them.
 */
export const FILE_KEYS = {
  common: () => ({
    name: text.optional(),
    about: text.optional(),
    ...LIMIT_SETTINGS,
    odds: oddsKey(),
    ownBook: text.optional(),
    options: z.record(z.string(), z.unknown(), expected("a table of options")).default({}),
  }),

  builtin: () => ({
    ...FILE_KEYS.common(),
    kernel: text.optional(),
    /** One file, or several whose networks are for different variants. */
    weights: z
      .union([text, listOf(text)], expected("a file, or a list of files"))
      .transform((files) => [files].flat())
      .refine((files) => files.length > 0, "name at least one file")
      .optional(),
    /** Fixed `key=value,…` lists, of which `NAME:level=N` chooses one. The ladder uses this. */
    levels: listOf(text).optional(),
  }),

  /** The keys of every engine that is not built in. */
  external: () => ({
    ...FILE_KEYS.common(),
    cwd: text.optional(),
    files: listOf(text).default([]),
    unhashed: listOf(text).default([]),
    repository: text.optional(),
    commit: text.optional(),
    edits: text.optional(),
    build: listOf(anyText).default([]),
    buildTimeout: realNumber(0.001, MAX_BUILD_SECONDS, "seconds").optional(),
    variants: listOf(oneOf("variant", VARIANTS)).optional(),
    version: text.optional(),
    restart: truth.default(false),
    training: TRAINING_TABLE.optional(),
  }),

  /** The keys of an engine that is started by a command line. */
  program: () => ({
    ...FILE_KEYS.external(),
    args: listOf(anyText).default([]),
    settings: z
      .record(
        z.string().regex(FILE_NAME),
        anyText,
        expected("a table of file names and their texts"),
      )
      .default({}),
  }),
};

type Keys<Set extends keyof typeof FILE_KEYS> = z.output<
  z.ZodObject<ReturnType<(typeof FILE_KEYS)[Set]>>
>;

export interface BuiltinKeys extends Keys<"builtin"> {
  protocol: "builtin";
}

export interface ExternalKeys
  extends Keys<"external">, Partial<Pick<Keys<"program">, "args" | "settings">> {
  protocol: ExternalDefinition["protocol"];
  /** The program to run. An engine has either `command` or `module`. */
  command?: string;
  /** The file for Node to import. */
  module?: string;
}
