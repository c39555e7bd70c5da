// A run described in a TOML file.

import { dirname, resolve } from "node:path";
import { LIMIT_SETTINGS } from "../engines/limit.js";
import { at, InputError, quoted } from "../input/errors.js";
import { readToml } from "../input/toml.js";
import { listOf, read, table, text } from "../input/values.js";
import {
  LENGTH_SETTINGS,
  RUN_SETTINGS,
  TOURNAMENT_SETTINGS,
  type RunChoices,
} from "./run-options.js";
import type { RunRequest } from "./start-run.js";

const RUN_FILE = table({ engines: listOf(text).default([]), ...RUN_SETTINGS });
const TOURNAMENT_FILE = table({ ...RUN_FILE.shape, ...TOURNAMENT_SETTINGS });

/** Settings that say one thing between them. A flag for any of them replaces all in the file. */
const GROUPS = [Object.keys(LENGTH_SETTINGS), Object.keys(LIMIT_SETTINGS)];

/** People write a key as they know the flag, so `time-margin` is as good as `timeMargin`. */
function inCamelCase(toml: Record<string, unknown>): Record<string, unknown> {
  const settings = new Map<string, unknown>();
  for (const [written, value] of Object.entries(toml)) {
    const key = written.replace(/[-_]([a-z])/g, (_, letter: string) => letter.toUpperCase());
    if (settings.has(key)) throw new InputError(`${quoted(written)} is given twice`);
    settings.set(key, value);
  }
  return Object.fromEntries(settings);
}

/** Fills in a request from a file. What the request already says stands. */
export function withRunFile(file: string, request: RunRequest): RunRequest {
  const toml = readToml(file);
  const schema = request.command === "tournament" ? TOURNAMENT_FILE : RUN_FILE;
  const { engines, ...written } = at(file, () => read(schema, inCamelCase(toml)));
  const folder = dirname(file);

  const overridden = GROUPS.filter((keys) => keys.some((key) => key in request.choices)).flat();
  const kept: RunChoices = Object.fromEntries(
    Object.entries(written).filter(([key]) => !overridden.includes(key)),
  );
  const db = kept.db === undefined ? undefined : resolve(folder, kept.db);
  const typedEngines = request.engines.length > 0;
  return {
    command: request.command,
    engines: typedEngines ? request.engines : engines,
    choices: { ...kept, db, ...request.choices },
    bases: {
      engines: typedEngines ? undefined : folder,
      book: request.choices.book === undefined ? folder : undefined,
    },
  };
}
