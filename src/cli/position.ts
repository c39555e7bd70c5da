import { oneOf, text } from "../input/values.js";
import { parseSetUp } from "../notation/fen.js";
import type { Position } from "../rules/position.js";
import { VARIANTS } from "../rules/variant.js";
import type { Call } from "./command.js";
import { readFlags } from "./flags.js";

export const VARIANT = oneOf("variant", VARIANTS).default("international");

/** The position that `--fen` and `--variant` give. */
export function positionOf(call: Call): Position {
  const { fen, variant } = readFlags({ fen: text.optional(), variant: VARIANT }, call);
  return parseSetUp(fen ?? null, variant);
}
