// A run described in a TOML file.

import { dirname, resolve } from "node:path";
import { LIMIT_SETTINGS } from "../engines/limit.js";
import { inCamelCase, readToml } from "../input/toml.js";
import { listOf, read, table, text } from "../input/values.js";
import { at } from "../system/errors.js";
import {
  LENGTH_SETTINGS,
  RUN_SETTINGS,
  SELFPLAY_SETTINGS,
  TOURNAMENT_SETTINGS,
  type RunChoices,
} from "./run-options.js";
import type { RunRequest } from "./start-run.js";

const RUN_FILE = table({ engines: listOf(text).default([]), ...RUN_SETTINGS });
const TOURNAMENT_FILE = table({ ...RUN_FILE.shape, ...TOURNAMENT_SETTINGS });

const SELFPLAY_FILE = table({ ...RUN_FILE.shape, ...SELFPLAY_SETTINGS });

/** Settings that are alternatives, such as pairs and games. A flag for one replaces its whole group. */
const GROUPS = [Object.keys(LENGTH_SETTINGS), Object.keys(LIMIT_SETTINGS)];

/** Fills in a request from a file. What the request already says stands. */
export function withRunFile(file: string, request: RunRequest): RunRequest {
  const toml = readToml(file);
  const schema = {
    match: RUN_FILE,
    gauntlet: RUN_FILE,
    tournament: TOURNAMENT_FILE,
    selfplay: SELFPLAY_FILE,
  }[request.command];
  const { engines, ...written } = at(file, () => read(schema, inCamelCase(toml)));
  const folder = dirname(file);

  const overridden = GROUPS.filter((keys) => keys.some((key) => key in request.choices)).flat();
  const kept: RunChoices = Object.fromEntries(
    Object.entries(written).filter(([key]) => !overridden.includes(key)),
  );
  const [db, log] = [kept.db, kept.log].map((path) =>
    path === undefined ? undefined : resolve(folder, path),
  );
  const typedEngines = request.engines.length > 0;
  return {
    command: request.command,
    engines: typedEngines ? request.engines : engines,
    choices: { ...kept, db, log, ...request.choices },
    bases: {
      engines: typedEngines ? undefined : folder,
      book: request.choices.book === undefined ? folder : undefined,
    },
  };
}
