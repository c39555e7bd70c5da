// An engine that is another program, as a run holds it. This is a stored format.

import { basename, resolve } from "node:path";
import type { Variant } from "../../rules/variant.js";
import type { Limit } from "../limit.js";

/** A file that decides an engine's play, as it was when the engine was read. */
export interface EngineFileHash {
  readonly path: string;
  readonly hash: string;
}

export interface DxpSettings {
  /** Whether we listen and the engine connects, or the other way round. */
  readonly listen: boolean;
  readonly host: string;
  /** `null` gives each instance a free one. */
  readonly port: number | null;
  readonly fractionalMinutes: boolean;
  /** The time that the engine is told, whatever the limit is. */
  readonly minutes: number | null;
  /** Sent once after connecting. */
  readonly chat: readonly string[];
  /** Whether, on Windows, it needs a console as its standard input. Stored runs may lack this. */
  readonly consoleInput?: boolean;
}

export interface ExternalDefinition {
  readonly protocol: "hub" | "dxp" | "module";
  /** The program or the module. `null` for a DXP engine that someone else starts. */
  readonly command: string | null;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly files: readonly EngineFileHash[];
  /** The text of files to make for each instance, by their names. */
  readonly settings: Readonly<Record<string, string>>;
  /** As text, since only the engine knows their types. */
  readonly options: Readonly<Record<string, string>>;
  readonly limit: Limit | null;
  /** What it plays, where it cannot say so itself. */
  readonly variants: readonly Variant[] | null;
  /** Tells builds apart where no file does. */
  readonly version: string | null;
  /** For an engine that is built from a git repository: its definition's name, and the commit. */
  readonly source?: { readonly engine: string; readonly commit: string };
  readonly ponder: boolean;
  /** Whether an option takes effect without a restart. */
  readonly liveOptions: boolean;
  /** Whether each game gets a new process. */
  readonly restart: boolean;
  readonly dxp: DxpSettings | null;
}

/** What decides the play, which is the same wherever the engine's files lie. */
export function essenceOf(definition: ExternalDefinition): object {
  const { protocol, command, args, cwd, files, settings, options, limit, version, ponder, dxp } =
    definition;
  const told = [dxp?.minutes ?? null, ...(dxp?.chat ?? [])];
  const shared = { protocol, settings, options, limit, version, ponder, told };
  // Two machines build different binaries from one commit, each in a folder of its own.
  if (definition.source !== undefined) {
    return {
      ...shared,
      commit: definition.source.commit,
      command: basename(command ?? "", ".exe"),
      args,
    };
  }
  const portable = (word: string): string =>
    files.find(({ path }) => path === resolve(cwd, word))?.hash ?? word;
  return {
    ...shared,
    command: command === null ? `${dxp?.host}:${dxp?.port}` : portable(command),
    args: args.map(portable),
    files: files.map(({ path, hash }) => `${basename(path)} ${hash}`).toSorted(),
  };
}

export function placeholdersIn({ args, settings }: ExternalDefinition): Set<string> {
  const texts = [...args, ...Object.values(settings)];
  return new Set(
    texts.flatMap((text) => [...text.matchAll(/\{([\w-]+)\}/g)].map(([, name = ""]) => name)),
  );
}

/** Replaces each `{name}` that has a value. */
export function filled(text: string, values: Readonly<Record<string, string>>): string {
  return text.replace(/\{([\w-]+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? (values[name] ?? whole) : whole,
  );
}
