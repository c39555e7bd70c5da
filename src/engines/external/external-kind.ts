// A kind of engine that is another program. A protocol describes what is particular to it, and
// `externalKind` adds what all of them share.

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
  /** The key of the engine file that names the engine's own file. */
  readonly programKey: "command" | "module";
  /** What it plays if its definition lists no variants. Without this, it may play any. */
  readonly defaultVariants?: readonly Variant[];
  /** The placeholders that its adapter fills, besides the options. */
  readonly placeholders?: readonly string[];
  /** Whether the protocol has `ping` and `stop`, which `engine check` then tries. */
  readonly hasPingAndStop?: boolean;
  keys(): z.ZodType<Keys>;
  /** The object that speaks the protocol. It has not started its process yet. */
  adapter(definition: ExternalDefinition, options: StartOptions): Promise<ExternalEngine>;
  /** Adds its own keys to a definition that has been read from the shared ones. */
  fromFile?(file: Keys, definition: ExternalDefinition): ExternalDefinition;
  /** Its own keys again, for an engine that is frozen or saved. */
  toFile?(definition: ExternalDefinition): object;
  /** Whether `prepare` may give warnings, so that it is worth calling before a run. */
  warnsInPrepare?(definition: ExternalDefinition): boolean;
  /** For a protocol with no other limit than a clock: the short one that `engine check` uses. */
  shortClock?(definition: ExternalDefinition): Limit;
}

type Description<Keys extends ExternalKeys> = Omit<
  ExternalKind<Keys>,
  "hasProcess" | "create" | "identityInput"
> &
  Partial<Pick<ExternalKind, "identityInput">>;

export function externalKind<Keys extends ExternalKeys>(
  own: Description<Keys>,
): ExternalKind<Keys> {
  return {
    hasProcess: true,
    identityInput: identityInputOf,
    create: ({ definition }, { startOptions }) => own.adapter(definition, startOptions),
    ...own,
  };
}
