// An engine that is another program, as a run holds it. This is a stored format.

import type { Variant } from "../../rules/variant.js";
import type { Limit } from "../limit.js";

/** A file that decides an engine's play, as it was when the engine was read. */
export interface EngineFileHash {
  readonly path: string;
  readonly hash: string;
}

/** A file or a folder that an engine is pointed to, as it was when the engine was read. */
export interface NamedFile {
  /** How the command, an argument, a setting or an option spells it. */
  readonly word: string;
  readonly path: string;
  /** `null` if the definition has it under `unhashed`. */
  readonly hash: string | null;
  /** Whether the identity already covers it, through `files` or the commit. */
  readonly covered: boolean;
}

/** Where and how a commit was built on this machine. */
export interface Checkout {
  readonly repository: string;
  readonly build: readonly string[];
  /** In seconds. */
  readonly buildTimeout?: number;
  readonly folder: string;
  /** A hash of the tools that built it. It is no part of the engine's identity. */
  readonly tools?: string;
  /** For a work tree: the folder with the copy of its uncommitted edits. */
  readonly edits?: string;
}

export interface DxpSettings {
  /** Whether we listen and the engine connects, or the other way round. */
  readonly listen: boolean;
  readonly host: string;
  /** `null` gives each instance a free one. */
  readonly port: number | null;
  readonly fractionalMinutes: boolean;
  /** Whether it reads GWD's request for a Fischer clock. */
  readonly fischer?: boolean;
  /** If set, the time that the engine is told, whatever the limit is. */
  readonly minutes: number | null;
  /** Sent once after connecting. */
  readonly chat: readonly string[];
  /** Whether, on Windows, it needs a console as its standard input. Stored runs may lack this. */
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
  /** Found in its arguments, settings and options. A stored run without this is identified by `files` alone. */
  readonly named?: readonly NamedFile[];
  /** The options and paths whose files are no part of its identity. */
  readonly unhashed?: readonly string[];
  /** The file that a `command` on the PATH was found to be. */
  readonly onPath?: string;
  /** The text of files to make for each instance, by their names. */
  readonly settings: Readonly<Record<string, string>>;
  /** As text, since only the engine knows their types. */
  readonly options: Readonly<Record<string, string>>;
  readonly limit: Limit | null;
  /** The variants that it plays, for an engine that cannot declare them. */
  readonly variants: readonly Variant[] | null;
  /** A label that enters the identity, to tell apart builds whose files are not hashed. */
  readonly version: string | null;
  /**
   * For an engine that is built from a git repository: its definition's name, the commit, and the hash
   * of any uncommitted edits on top of that.
   */
  readonly source?: { readonly engine: string; readonly commit: string; readonly edits?: string };
  /** Goes with `source`, though stored runs may lack it. */
  readonly checkout?: Checkout;
  /** What a Hub engine's `error` before a game does. Stored runs that lack this only warn. */
  readonly setupErrors?: "stop" | "warn";
  /** The option of its `[training]` table. The file that it names may be sent to workers. */
  readonly trainedOption?: string;
  readonly ponder: boolean;
  /** Whether an option takes effect without a restart. */
  readonly liveOptions: boolean;
  /** Whether each game gets a new process. */
  readonly restart: boolean;
  readonly dxp: DxpSettings | null;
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
