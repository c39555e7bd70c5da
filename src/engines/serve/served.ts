import type { Variant } from "../../rules/variant.js";
import type { ThreadedEngine } from "../builtin/threaded.js";
import type { MoveLimit } from "../engine.js";
import type { OptionDeclaration, OptionValues } from "../options.js";

export interface Served {
  readonly name: string;
  readonly engine: ThreadedEngine;
  readonly declared: readonly OptionDeclaration[];
  readonly options: OptionValues;
  readonly variant: Variant;
  /** The limit in the engine's definition. It overrides any limit that the other program sends. */
  readonly limit: MoveLimit | undefined;
}
