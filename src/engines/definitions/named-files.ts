// Finds the files that are mentioned in an engine's arguments, settings and options, but are not
// listed in the `files` key of its engine file.

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { causeOf, InputError } from "../../system/errors.js";
import { isFolder, isWithin } from "../../system/paths.js";
import { filled, type ExternalDefinition, type NamedFile } from "../external/definition.js";
import { contentsOf, hashOfPath } from "../external/file-hashes.js";
import { respell } from "../external/path-words.js";
import { externalKindOf } from "../kinds.js";
import { launchedBy, partsOf } from "./find-program.js";

const NUMBER_OR_SWITCH = /^(-?\d+(\.\d+)?|true|false|)$/;
const LOG = /(?<![a-z])(debug|err|error)?log(s|file|dir|path|ging)?(?![a-z])/i;
/**
 * Matches the name of an option that tells the engine where to write. The whole name must match,
 * because an option such as `output-weights` names a file that the engine reads.
 */
const OUTPUT = /^\W*(out|output|trace|debug|dump)[-_ ]?(file|dir|directory|folder|path)?\s*$/i;

/** Whether this option or flag names an output of the engine, such as a log. */
function namesOutput(name: string): boolean {
  return OUTPUT.test(name) || LOG.test(name.replace(/([a-z])([A-Z])/g, "$1 $2"));
}

/**
 * Returns the file or folder that a word refers to. Devices are ignored. The working directory and
 * its parents are ignored too, because the engine may write there.
 */
function dataNamed(word: string, { cwd, settings }: ExternalDefinition): string | undefined {
  if (NUMBER_OR_SWITCH.test(word)) return undefined;
  const path = resolve(cwd, word);
  const isOurs = Object.keys(settings).some((name) => resolve(cwd, name) === path);
  if (isOurs || isWithin(path, cwd) || /^\/(dev\/(?!shm\/)|proc\/)/.test(path)) return undefined;
  try {
    const stats = statSync(path);
    return stats.isFile() || stats.isDirectory() ? path : undefined;
  } catch {
    return undefined;
  }
}

interface Mention {
  readonly word: string;
  readonly path: string;
  readonly exempt: boolean;
}

function mentionsIn(definition: ExternalDefinition): Mention[] {
  const { options, args, settings, unhashed = [] } = definition;
  const mentions: Mention[] = [];
  const search = (text: string, isExempt: (word: string) => boolean): void =>
    void respell(text, (word, inPhrase = false) => {
      const path = dataNamed(word, definition);
      // Inside a longer text, a word may match a folder's name by coincidence, so ignore it.
      if (path === undefined || (inPhrase && isFolder(path))) return undefined;
      mentions.push({ word, path, exempt: isExempt(word) });
      return word;
    });

  const writes = (option: string): boolean => unhashed.includes(option) || namesOutput(option);
  for (const [name, value] of Object.entries(options))
    search(value, (word) => writes(name) || /\.log$/i.test(word));
  const lines = Object.values(settings).flatMap((text) => text.split("\n"));
  const texts = [...args, ...lines.filter((line) => !/^\s*[#;]/.test(line))];
  for (const [index, text] of texts.entries()) {
    const before = args[index - 1] ?? "";
    const flag = /^([^=]*)=/.exec(text)?.[1] ?? (/^-[^=]*$/.test(before) ? before : "");
    const exempt =
      namesOutput(flag) ||
      Object.keys(options).some((name) => writes(name) && text.includes(`{${name}}`));
    search(filled(text, options), (word) => exempt || LOG.test(word.replace(/.*[\\/](?=.)/, "")));
  }
  return mentions;
}

/**
 * Lists the engine's program if it was found on the PATH. Also lists the files that the engine's
 * scripts run or import.
 */
function programsOf(definition: ExternalDefinition, mentions: readonly Mention[]): Mention[] {
  const { command, onPath, args, cwd, files } = definition;
  if (externalKindOf(definition).programKey === "module" || command === null) return [];
  const own = onPath === undefined ? [] : [{ word: command, path: onPath, exempt: false }];
  const scripts = [...own, ...files.slice(0, 1), ...mentions.filter(({ exempt }) => !exempt)];
  const launched = launchedBy(command, args, cwd);
  const paths = new Set([...launched, ...scripts.map(({ path }) => path)]);
  const known = new Set(scripts.map(({ path }) => path));
  for (const part of [...paths].flatMap((path) => partsOf(path, cwd))) paths.add(part);
  const parts = [...paths].filter((path) => !known.has(path));
  return [...own, ...parts.map((path) => ({ word: path, path, exempt: false }))];
}

/**
 * Adds the files that a definition mentions to its `named` list. `listed` is the engine file's
 * `files` key. Folders in `listed` are hashed too, so that a file added later is detected.
 */
export function withNamedFiles(
  definition: ExternalDefinition,
  listed: readonly string[] = [],
): ExternalDefinition {
  const { files, checkout, unhashed = [] } = definition;
  const hashed = new Set(files.map(({ path }) => path));
  const isCovered = (path: string): boolean =>
    checkout === undefined
      ? contentsOf(path).every((file) => hashed.has(file.path))
      : isWithin(checkout.folder, path);
  const inListing = listed
    .filter((path) => (isFolder(path) || checkout !== undefined) && !isWithin(path, definition.cwd))
    .map((path) => ({ word: path, path, exempt: false }));

  const mentions = mentionsIn(definition);
  const all = [...mentions, ...programsOf(definition, mentions), ...inListing];
  const named = all.map(({ word, path, exempt }): NamedFile => {
    if (exempt || unhashed.includes(word) || unhashed.includes(path))
      return { word, path, hash: null, covered: false };
    try {
      return { word, path, hash: hashOfPath(path) ?? "", covered: isCovered(path) };
    } catch (error) {
      throw new InputError(
        `cannot read ${path}: ${causeOf(error)}; if it does not decide the play, list it under unhashed`,
      );
    }
  });
  return { ...definition, named };
}
