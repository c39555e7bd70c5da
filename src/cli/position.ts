import { setting } from "../input/setting.js";
import { text } from "../input/values.js";
import { parseSetUp } from "../notation/fen.js";
import type { Position } from "../rules/position.js";
import type { Call } from "./command.js";
import { readFlags, VARIANT_FLAG } from "./flags.js";

export const POSITION_FLAGS = {
  fen: setting(text, { value: "FEN", about: "the position; the starting position by default" }),
  ...VARIANT_FLAG,
};

/** The position that `--fen` and `--variant` give. */
export function positionOf(call: Call): Position {
  const { fen, variant } = readFlags(POSITION_FLAGS, call);
  return parseSetUp(fen ?? null, variant);
}
