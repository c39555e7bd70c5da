// DXP can tell an engine only the minutes and the moves of a whole game.

import { expressibleMinutes } from "../../../protocols/dxp.js";
import { InputError } from "../../../system/errors.js";
import { makeLimit, type Limit } from "../../limit.js";
import type { DxpSettings } from "../definition.js";

export interface DxpTimeControl {
  readonly minutes: number;
  readonly moves: number;
  /** How this differs from the limit, if it does. */
  readonly rounding?: string;
}

const MINUTE_MS = 60_000;
const MOST_MOVES = 999;

export function dxpTimeControl(
  limit: Limit,
  { minutes: told, fractionalMinutes }: DxpSettings,
): DxpTimeControl {
  const { timeControl, ...others } = limit;
  const moves = timeControl?.moves ?? 0;
  if (told !== null) return { minutes: expressibleMinutes(told, true), moves };
  if (timeControl === undefined || Object.keys(others).length > 0 || moves > MOST_MOVES) {
    throw new InputError(
      `DXP cannot express ${makeLimit(limit)}; give this engine a clock, as in ENGINE:tc=60`,
    );
  }

  const minutes = expressibleMinutes(timeControl.baseMs / MINUTE_MS, fractionalMinutes);
  if (minutes === 0) {
    throw new InputError(
      fractionalMinutes
        ? "DXP cannot express less than 0.6 s for a game"
        : "DXP counts whole minutes; if this engine reads fractions, set fractionalMinutes = true in its definition",
    );
  }
  const toldMs = Math.round(minutes * MINUTE_MS);
  if (toldMs === timeControl.baseMs && timeControl.incrementMs === 0) return { minutes, moves };
  const rounding = `DXP cannot express ${makeLimit(limit)}, so it is told ${toldMs / 1000} s and no increment`;
  return { minutes, moves, rounding };
}
