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
  /** The engine's own, which replaces whatever it is told. */
  readonly limit: MoveLimit | undefined;
}
