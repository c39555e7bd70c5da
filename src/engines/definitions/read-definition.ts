// Converts an engine file to the definition of an external engine.

import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isHubValue } from "../../protocols/hub.js";
import { at, InputError, quoted } from "../../system/errors.js";
import { isFile } from "../../system/paths.js";
import type { ExternalDefinition } from "../external/definition.js";
import { hashFiles } from "../external/file-hashes.js";
import { externalKindOf } from "../kinds.js";
import type { Limit } from "../limit.js";
import type { ExternalFile } from "./engine-file.js";
import { findOnPath, programOf, runsOthers } from "./find-program.js";
import { withNamedFiles } from "./named-files.js";

function asText(options: Readonly<Record<string, unknown>>): Record<string, string> {
  const entries = Object.entries(options).map(([name, value]) => {
    const plain =
      typeof value === "string" || typeof value === "number" || typeof value === "boolean";
    if (!plain) throw new InputError(`${name}: expected text, a number, true or false`);
    if (!isHubValue(`${name}${value}`))
      throw new InputError(`${quoted(name)}: an option cannot hold a quote or a line break`);
    return [name, String(value)];
  });
  return Object.fromEntries(entries);
}

/**
 * Makes an option's file path absolute if the engine would not find the file from its working
 * directory `cwd`. The file is searched for in the folders that `bases` returns.
 */
function reachable(
  options: Readonly<Record<string, string>>,
  file: ExternalFile,
  cwd: string,
  bases: (name: string) => readonly string[],
): Record<string, string> {
  const texts = [...(file.args ?? []), ...Object.values(file.settings ?? {})];
  const entries = Object.entries(options).map(([name, value]) => {
    const isPart = texts.some((text) => text.includes(`/{${name}}`));
    const keeps =
      isPart ||
      file.unhashed.includes(name) ||
      !/[./\\]/.test(value) ||
      existsSync(resolve(cwd, value));
    const paths = keeps ? [] : bases(name).map((base) => resolve(base, value));
    return [name, paths.find(isFile) ?? value];
  });
  return Object.fromEntries(entries);
}

/** Builds the definition. Relative paths in the file are resolved against `folder`. */
function definitionIn(
  folder: string,
  file: ExternalFile,
  changedOptions: Readonly<Record<string, string>>,
  limit: Limit | null,
): ExternalDefinition {
  const cwd = resolve(folder, file.cwd ?? ".");
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory() !== true)
    throw new InputError(`cwd: no such folder ${cwd}`);
  const [command, own] = programOf(file, cwd, folder);
  const options = at("options", () => asText({ ...file.options, ...changedOptions }));
  const bases = (name: string): string[] => [
    ...(Object.hasOwn(changedOptions, name) ? ["."] : []),
    dirname(file.path),
  ];
  const definition: ExternalDefinition = {
    protocol: file.protocol,
    command,
    args: file.args ?? [],
    cwd,
    files: at("files", () =>
      hashFiles([...own, ...file.files.map((path) => resolve(folder, path))]),
    ),
    settings: file.settings ?? {},
    options: reachable(options, file, cwd, bases),
    unhashed: file.unhashed.map((word) =>
      !Object.hasOwn(options, word) && existsSync(resolve(folder, word))
        ? resolve(folder, word)
        : word,
    ),
    onPath: command === null || runsOthers(command) ? undefined : findOnPath(command, cwd),
    setupErrors: undefined,
    trainedOption: file.training?.option,
    limit,
    variants: file.variants ?? null,
    version: file.version ?? null,
    ponder: false,
    liveOptions: false,
    restart: file.restart,
    dxp: null,
  };
  return externalKindOf(file).fromFile?.(file, definition) ?? definition;
}

export type BuiltSource = Required<Pick<ExternalDefinition, "source" | "checkout">>;

export function externalDefinition(
  file: ExternalFile,
  changes: Readonly<Record<string, string>>,
  limit: Limit | null,
  built?: BuiltSource,
): ExternalDefinition {
  if (built === undefined && file.repository !== undefined)
    throw new TypeError(`${file.name} has not been built`);
  const key = (["commit", "edits"] as const).find((name) => file[name] !== undefined);
  if (built === undefined && key !== undefined)
    throw new InputError(`${key}: it needs a repository`);
  const folder = built?.checkout.folder ?? resolve(dirname(file.path));
  const { commit: _, ...withoutCommit } = changes;
  const listed = file.files.map((path) => resolve(folder, path));
  if (built === undefined)
    return withNamedFiles(definitionIn(folder, file, changes, limit), listed);
  const place =
    "in the checkout (paths start at its top, and the files that git ignores need absolute paths)";
  const definition = at(place, () => definitionIn(folder, file, withoutCommit, limit));
  return withNamedFiles({ ...definition, ...built }, listed);
}
