// The keys that several kinds of engine file share. Each kind extends one of these sets.

import * as z from "zod";
import { anyText, expected, listOf, oneOf, realNumber, text, truth } from "../input/values.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import type { ExternalDefinition } from "./external/definition.js";
import { trainingTable, type TrainingTable } from "./external/training-table.js";
import { LIMIT_SETTINGS, type LimitSettings } from "./limit.js";

const MAX_BUILD_SECONDS = 7 * 24 * 60 * 60;

type Shape<Keys> = { [Key in keyof Required<Keys>]: z.ZodType<Keys[Key]> };

interface CommonKeys extends LimitSettings {
  name?: string;
  about?: string;
  options: Record<string, unknown>;
}

interface SourceKeys extends CommonKeys {
  cwd?: string;
  files: string[];
  unhashed: string[];
  repository?: string;
  commit?: string;
  edits?: string;
  build: string[];
  buildTimeout?: number;
  variants?: Variant[];
  version?: string;
  restart: boolean;
  training?: TrainingTable;
}

interface ArgumentKeys {
  args: string[];
  settings: Record<string, string>;
}

export interface BuiltinKeys extends CommonKeys {
  protocol: "builtin";
  kernel?: string;
  weights?: string;
}

export interface ExternalKeys extends SourceKeys, Partial<ArgumentKeys> {
  protocol: ExternalDefinition["protocol"];
  /** The program to run. An engine has either this or `module`. */
  command?: string;
  /** The file for Node to import. */
  module?: string;
}

export type FileKeys = BuiltinKeys | ExternalKeys;

export function commonKeys(): Shape<CommonKeys> {
  return {
    name: text.optional(),
    about: text.optional(),
    ...LIMIT_SETTINGS,
    options: z.record(z.string(), z.unknown(), expected("a table of options")).default({}),
  };
}

/** The keys of every engine that is not built in. */
export function externalKeys(): Shape<SourceKeys> {
  return {
    ...commonKeys(),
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
    training: trainingTable().optional(),
  };
}

/** The keys of an engine that is started by a command line. */
export function programKeys(): Shape<SourceKeys & ArgumentKeys> {
  const fileName = z.string().regex(/^(?!\.\.?$)[^\\/]+$/);
  return {
    ...externalKeys(),
    args: listOf(anyText).default([]),
    settings: z
      .record(fileName, anyText, expected("a table of file names and their texts"))
      .default({}),
  };
}
