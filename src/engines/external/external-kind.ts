// Describes a kind of external engine. There is one kind for each protocol. The function
// `externalKind` adds the behaviour that all these kinds share.

import type * as z from "zod";
import type { Variant } from "../../rules/variant.js";
import type { ExternalKeys } from "../file-keys.js";
import type { EngineKind } from "../kind.js";
import type { Limit } from "../limit.js";
import type { ExternalDefinition } from "./definition.js";
import type { ExternalEngine, StartOptions } from "./external-engine.js";
import { identityInputOf } from "./identity-input.js";

export interface ExternalKind<
  Keys extends ExternalKeys = ExternalKeys,
> extends EngineKind<ExternalDefinition> {
  /** The key in the engine file that names the program or module. */
  readonly programKey: "command" | "module";
  /** The variants that an engine plays if its definition lists none. Absent means all variants. */
  readonly defaultVariants?: readonly Variant[];
  /** The `{name}` placeholders that the protocol's adapter fills, in addition to engine options. */
  readonly placeholders?: readonly string[];
  /** Whether the protocol has `ping` and `stop` commands. If so, `engine check` tests them. */
  readonly hasPingAndStop?: boolean;
  /** Whether the engine reads its messages from standard input, so that a file can replace them. */
  readonly readsStandardInput?: boolean;
  /** Whether the engine is told only its opponent's moves, and plays its own on its own board. */
  readonly keepsBoard?: boolean;
  keys(): z.ZodType<Keys>;
  /** Creates the object that speaks the protocol, without starting its process. */
  adapter(definition: ExternalDefinition, options: StartOptions): Promise<ExternalEngine>;
  /** Adds the protocol's own keys to a definition that was built from the shared keys. */
  fromFile?(file: Keys, definition: ExternalDefinition): ExternalDefinition;
  /** Returns the protocol's own keys, to write to the engine file of a saved engine. */
  toFile?(definition: ExternalDefinition): object;
  /** Whether `prepare` may produce warnings. If so, it is called once before a run to show them. */
  warnsInPrepare?(definition: ExternalDefinition): boolean;
  /** Returns the short clock that `engine check` uses, for a protocol that supports only clocks. */
  shortClock?(definition: ExternalDefinition): Limit;
}

type Description<Keys extends ExternalKeys> = Omit<ExternalKind<Keys>, "create" | "identityInput"> &
  Partial<Pick<ExternalKind, "identityInput">>;

export function externalKind<Keys extends ExternalKeys>(
  own: Description<Keys>,
): ExternalKind<Keys> {
  return {
    identityInput: identityInputOf,
    create: ({ definition }, { startOptions }) => own.adapter(definition, startOptions),
    ...own,
  };
}
