import { parseSetUp } from "../notation/fen.js";
import type { Position } from "../rules/position.js";
import type { Call } from "./command.js";
import { POSITION_FLAGS, readFlags } from "./flags.js";

/** The position that `--fen` and `--variant` give. */
export function positionOf(call: Call): Position {
  const { fen, variant } = readFlags(POSITION_FLAGS, call);
  return parseSetUp(fen ?? null, variant);
}
