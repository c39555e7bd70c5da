import type { Variant } from "../../rules/variant.js";
import type { ThreadedEngine } from "../builtin/threaded.js";
import type { MoveLimit } from "../engine.js";
import type { OptionDeclaration, OptionValues } from "../options.js";

/** A built-in engine that is offered to another program. */
export interface Served {
  readonly name: string;
  readonly engine: ThreadedEngine;
  readonly declared: readonly OptionDeclaration[];
  readonly options: OptionValues;
  readonly variant: Variant;
  /** The limit in its definition, which replaces any that the other end sends. */
  readonly limit: MoveLimit | undefined;
}
