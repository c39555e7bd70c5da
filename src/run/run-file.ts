// A run described in a TOML file, in one stage or several.

import { dirname, resolve } from "node:path";
import * as z from "zod";
import { LIMIT_SETTINGS } from "../engines/limit.js";
import { LIMITS } from "../input/limits.js";
import { inCamelCase, readToml } from "../input/toml.js";
import { expected, listOf, read, table, text } from "../input/values.js";
import { at, InputError, quoted } from "../system/errors.js";
import {
  ALL_SETTINGS,
  LENGTH_SETTINGS,
  RUN_SETTINGS,
  SELFPLAY_SETTINGS,
  TOURNAMENT_SETTINGS,
} from "./run-settings.js";
import type { GivenSettings } from "./run-options.js";
import { checkStage, type StageTable } from "./stages/stage-errors.js";
import type { RunRequest } from "./start-run.js";
import { settingsWhere } from "./stored-settings.js";

type Table = Record<string, unknown>;

const RUN_FILE = table({ engines: listOf(text).default([]), ...RUN_SETTINGS });
const SCHEMAS = {
  match: RUN_FILE,
  gauntlet: RUN_FILE,
  tournament: table({ ...RUN_FILE.shape, ...TOURNAMENT_SETTINGS }),
  selfplay: table({ ...RUN_FILE.shape, ...SELFPLAY_SETTINGS }),
};

const STAGE_TABLES = z
  .array(z.record(z.string(), z.unknown(), expected("a table")), expected("[[stage]] tables"))
  .max(LIMITS.stages, `a test is limited to ${LIMITS.stages} stages`);

/** Alternative settings, such as `pairs` and `games`. Overriding one also removes the others. */
const GROUPS = [Object.keys(LENGTH_SETTINGS), Object.keys(LIMIT_SETTINGS)];

/** The keys that a `[[stage]]` table may not have. */
export const FOR_ALL_STAGES = [
  "kind",
  ...Object.keys(
    settingsWhere(
      ALL_SETTINGS,
      ({ scope, sameInAllStages = false }) => scope === "session" || sameInAllStages,
    ),
  ),
];

function overridden<Settings extends object>(settings: Settings, by: Settings): Settings {
  const replaced = GROUPS.filter((keys) => keys.some((key) => key in by)).flat();
  const kept = Object.entries(settings).filter(([key]) => !replaced.includes(key));
  return { ...Object.fromEntries(kept), ...by };
}

export interface WrittenStage {
  readonly settings: Table;
  /** The stage's `[[stage]]` table. It is set only if the file has several stages. */
  readonly stageTable?: StageTable;
}

/**
 * Returns the settings of each stage: the file's top-level settings, overridden by the stage's
 * `[[stage]]` table. A file without such tables has one stage.
 */
export function stagesIn({ stage, ...shared }: Table): WrittenStage[] {
  const tables = at("stage", () => read(STAGE_TABLES, stage ?? []));
  if (tables.length === 0) return [{ settings: shared }];
  return tables.map((written, index) =>
    at(`stage ${index + 1}`, () => {
      const own = inCamelCase(written);
      const misplaced = FOR_ALL_STAGES.find((key) => key in own);
      if (misplaced !== undefined)
        throw new InputError(`${misplaced} holds for all stages; put it above the first [[stage]]`);
      const stageTable =
        tables.length > 1 ? { number: index + 1, keys: Object.keys(own) } : undefined;
      return { settings: overridden(shared, own), stageTable };
    }),
  );
}

/** Returns a run file's table with `overrides` at its top level, where they hold for every stage. */
export function withOverrides({ stage, ...shared }: Table, overrides: Table): Table {
  const stages = at("stage", () => read(STAGE_TABLES, stage ?? [])).map((written) => {
    const entries = Object.entries(overridden(inCamelCase(written), overrides));
    return Object.fromEntries(entries.filter(([key]) => !Object.hasOwn(overrides, key)));
  });
  return { ...overridden(shared, overrides), ...(stage !== undefined && { stage: stages }) };
}

function checkKind(kind: unknown, command: RunRequest["command"]): void {
  if (kind === undefined || kind === command) return;
  const written = at("kind", () => read(text, kind));
  throw new InputError(
    `kind: the file is for ${quoted(written)}, and the command is ${quoted(command)}`,
  );
}

/** Returns one request for each stage of a run file. Settings in `request` override the file. */
export function withRunFile(file: string, request: RunRequest): RunRequest[] {
  const toml = readToml(file);
  const { command } = request;
  const stages = at(file, () => {
    const { kind, ...all } = inCamelCase(toml);
    checkKind(kind, command);
    return stagesIn(all).map(({ settings, stageTable }) => ({
      ...checkStage(stageTable, settings, (given) => read(SCHEMAS[command], given)),
      stageTable,
    }));
  });

  const folder = dirname(file);
  const typedEngines = request.engines.length > 0;
  const isFromFile = (key: string): boolean =>
    key === "engines" ? !typedEngines : !(key in request.choices);
  return stages.map(({ engines, stageTable, ...written }) => {
    const [db, log] = [written.db, written.log].map((path) =>
      path === undefined ? undefined : resolve(folder, path),
    );
    return {
      command,
      engines: typedEngines ? request.engines : engines,
      choices: overridden<GivenSettings>({ ...written, db, log }, request.choices),
      stageTable: stageTable && { ...stageTable, keys: stageTable.keys.filter(isFromFile) },
      bases: {
        engines: typedEngines ? undefined : folder,
        book: request.choices.book === undefined ? folder : undefined,
      },
    };
  });
}
