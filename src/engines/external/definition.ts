// The definition of an external engine. Runs store this format, so it must stay compatible.

import type { Variant } from "../../rules/variant.js";
import type { Limit } from "../limit.js";

/** A file that affects an engine's play, with its hash at the time when the engine was loaded. */
export interface EngineFileHash {
  readonly path: string;
  readonly hash: string;
}

/** A file or folder that the engine's configuration mentions, with its hash when the engine was loaded. */
export interface NamedFile {
  /** The path as it is written in the command, an argument, a setting or an option. */
  readonly word: string;
  readonly path: string;
  /** The file's hash, or `null` if the definition lists it under `unhashed`. */
  readonly hash: string | null;
  /** Whether the engine's identity already covers this file, through `files` or the commit. */
  readonly covered: boolean;
}

export interface Checkout {
  readonly repository: string;
  readonly build: readonly string[];
  /** The time limit of the build, in seconds. */
  readonly buildTimeout?: number;
  readonly folder: string;
  /** A hash of the build tools. It is not part of the engine's identity. */
  readonly tools?: string;
  /** For a work tree: the folder with the copy of its uncommitted edits. */
  readonly edits?: string;
}

export interface DxpSettings {
  /** True if damarena listens and the engine connects. False if damarena connects to the engine. */
  readonly listen: boolean;
  readonly host: string;
  /** With `null`, each instance gets a free port. */
  readonly port: number | null;
  readonly fractionalMinutes: boolean;
  /** Whether the engine understands GWD's request for a Fischer clock. */
  readonly fischer?: boolean;
  /** If set, the engine is always told that it has this many minutes, whatever the real limit is. */
  readonly minutes: number | null;
  /** Chat messages to send once after connecting. */
  readonly chat: readonly string[];
  /** Whether the engine needs a console as its standard input on Windows. Older stored runs lack this. */
  readonly consoleInput?: boolean;
}

export interface ExternalDefinition {
  /** Each kind of `kinds.ts` is spelled out, so that the compiler can tell this type from `BuiltinDefinition`. */
  readonly protocol: "hub" | "dxp" | "module";
  /** The program or the module. `null` for a DXP engine that someone else starts. */
  readonly command: string | null;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly files: readonly EngineFileHash[];
  /**
   * The files mentioned in the arguments, settings and options. Older stored runs lack this, and
   * use only `files`.
   */
  readonly named?: readonly NamedFile[];
  /** The options and paths whose files are not part of the engine's identity. */
  readonly unhashed?: readonly string[];
  /** The file that `command` resolved to, if it was found on the PATH. */
  readonly onPath?: string;
  /** The settings files to create for each instance: their contents, by file name. */
  readonly settings: Readonly<Record<string, string>>;
  /** The option values as text, because only the engine knows their types. */
  readonly options: Readonly<Record<string, string>>;
  readonly limit: Limit | null;
  /** The variants that the engine plays, for an engine that cannot declare them. */
  readonly variants: readonly Variant[] | null;
  /** A label that enters the identity, to tell apart builds whose files are not hashed. */
  readonly version: string | null;
  /**
   * For an engine that is built from a git repository: its definition's name, the commit, and the hash
   * of any uncommitted edits on top of that.
   */
  readonly source?: { readonly engine: string; readonly commit: string; readonly edits?: string };
  /** Present whenever `source` is, except in older stored runs. */
  readonly checkout?: Checkout;
  /** What to do if a Hub engine sends `error` before a game. Older stored runs lack this, and only warn. */
  readonly setupErrors?: "stop" | "warn";
  /** The `option` from the engine's `[training]` table. The weights file that it names may be sent to workers. */
  readonly trainedOption?: string;
  readonly ponder: boolean;
  /** Whether an option takes effect without a restart. */
  readonly liveOptions: boolean;
  readonly restart: boolean;
  readonly dxp: DxpSettings | null;
}

export function placeholdersIn({ args, settings }: ExternalDefinition): Set<string> {
  const texts = [...args, ...Object.values(settings)];
  return new Set(
    texts.flatMap((text) => [...text.matchAll(/\{([\w-]+)\}/g)].map(([, name = ""]) => name)),
  );
}

export function filled(text: string, values: Readonly<Record<string, string>>): string {
  return text.replace(/\{([\w-]+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? (values[name] ?? whole) : whole,
  );
}

/** The placeholders that get no value. A shell's `${NAME}` is not a placeholder. */
export function unfilledIn(
  definition: ExternalDefinition,
  filledLater: readonly string[] = [],
): string[] {
  const { args, settings, options } = definition;
  const text = [...args, ...Object.values(settings)].join("\n");
  return [...placeholdersIn(definition)].filter(
    (name) =>
      !Object.hasOwn(options, name) && !filledLater.includes(name) && !text.includes(`$\{${name}}`),
  );
}
