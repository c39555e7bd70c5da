// The definition of an external engine. Runs store this format, so it must stay compatible.

import type { Variant } from "../../rules/variant.js";
import type { Limit } from "../limit.js";
import type { OwnBookId } from "../own-book/own-book.js";

/** A file that affects an engine's play, with its hash at the time when the engine was loaded. */
export interface EngineFileHash {
  readonly path: string;
  readonly hash: string;
}

/** A file or folder that the engine's configuration mentions, with its hash at load time. */
export interface NamedFile {
  /** The path as it is written in the command, an argument, a setting or an option. */
  readonly word: string;
  readonly path: string;
  /** The file's hash, or `null` if the definition lists it under `unhashed`. */
  readonly hash: string | null;
  /** Whether the file is already part of the engine's identity, through `files` or the commit. */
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
  /** The folder with a copy of the uncommitted edits, if the engine is built from a work tree. */
  readonly edits?: string;
}

export interface DxpSettings {
  /** True if damarena listens and the engine connects. False if damarena connects to the engine. */
  readonly listen: boolean;
  readonly host: string;
  /** If `null`, each running copy of the engine gets a free port. */
  readonly port: number | null;
  readonly fractionalMinutes: boolean;
  /** Whether the engine supports Fischer clocks, a DXP extension from the engine GWD. */
  readonly fischer?: boolean;
  /** If set, the engine is always told that it has this many minutes, whatever the real limit. */
  readonly minutes: number | null;
  /** Chat messages to send once after connecting. */
  readonly chat: readonly string[];
  /** Whether the engine needs a console as standard input on Windows. Absent in old runs. */
  readonly consoleInput?: boolean;
}

export interface ExternalDefinition {
  /** How damarena talks to the engine. Each of these protocols is listed in `kinds.ts`. */
  readonly protocol: "hub" | "dxp" | "module";
  /** The program or module to run. It is `null` for a DXP engine that damarena does not start. */
  readonly command: string | null;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly files: readonly EngineFileHash[];
  /** The files that arguments, settings and options mention. Old stored runs have only `files`. */
  readonly named?: readonly NamedFile[];
  /** The options and paths whose files are not part of the engine's identity. */
  readonly unhashed?: readonly string[];
  /** The file that `command` resolved to, if it was found on the PATH. */
  readonly onPath?: string;
  /** The settings files to create for each engine process, as a map from name to content. */
  readonly settings: Readonly<Record<string, string>>;
  /** The option values as text, because only the engine knows their types. */
  readonly options: Readonly<Record<string, string>>;
  readonly limit: Limit | null;
  /** The factor on the run's nodes or time. Once a run is planned, `limit` holds the product. */
  readonly odds?: number;
  readonly ownBook?: OwnBookId;
  /** The variants that the engine plays, for an engine that cannot declare them. */
  readonly variants: readonly Variant[] | null;
  /**
   * A label that is part of the engine's identity. It distinguishes two builds of an engine whose
   * files are not hashed.
   */
  readonly version: string | null;
  /**
   * Set for an engine that is built from git. It has the name of the engine's definition, the
   * commit, and the hash of any uncommitted edits.
   */
  readonly source?: { readonly engine: string; readonly commit: string; readonly edits?: string };
  /** How the engine was built from git. Set whenever `source` is set, except in old stored runs. */
  readonly checkout?: Checkout;
  /** What to do if a Hub engine sends `error` before a game. In old runs, absent means "warn". */
  readonly setupErrors?: "stop" | "warn";
  /**
   * The engine option that names the weights file, as given in the `[training]` table. That file
   * may be sent to other machines that play games for the run.
   */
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

/** Lists the `{name}` placeholders that have no value. A shell's `${NAME}` does not count. */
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
