// Converts a limit to a DXP clock. DXP can send only the minutes and moves for a whole game, or a
// Fischer clock if the engine supports the extension from the engine GWD.

import {
  expressibleMinutes,
  MAX_FISCHER_INCREMENT,
  MAX_FISCHER_SECONDS,
  type DxpClock,
} from "../../../protocols/dxp.js";
import { InputError } from "../../../system/errors.js";
import { makeLimit, type Limit, type TimeControl } from "../../limit.js";
import type { DxpSettings } from "../definition.js";

export interface DxpTimeControl {
  readonly clock: DxpClock;
  /** The engine ends the game after this many moves. 0 means no limit. */
  readonly moves: number;
  /** A warning that says how this clock differs from the requested limit, if it does. */
  readonly rounding?: string;
}

const MINUTE_MS = 60_000;
const MAX_MOVES = 999;

function fischerClock({ baseMs, incrementMs }: TimeControl, limit: Limit): DxpTimeControl {
  const [seconds, incrementSeconds] = [Math.floor(baseMs / 1000), Math.floor(incrementMs) / 1000];
  if (seconds < 1 || seconds > MAX_FISCHER_SECONDS || incrementSeconds > MAX_FISCHER_INCREMENT) {
    throw new InputError(
      `a Fischer request holds 1 to ${MAX_FISCHER_SECONDS} s, and an increment below 100 s, not ${makeLimit(limit)}`,
    );
  }
  const told = { clock: { seconds, incrementSeconds }, moves: 0 };
  if (1000 * seconds === baseMs && Number.isInteger(incrementMs)) return told;
  return {
    ...told,
    rounding: `DXP cannot express ${makeLimit(limit)}, so it is told ${seconds}+${incrementSeconds}`,
  };
}

export function dxpTimeControl(
  limit: Limit,
  { minutes: told, fractionalMinutes, fischer }: DxpSettings,
): DxpTimeControl {
  const { timeControl, ...others } = limit;
  const moves = timeControl?.moves ?? 0;
  if (told !== null) return { clock: { minutes: expressibleMinutes(told, true), moves }, moves };
  if (timeControl === undefined || Object.keys(others).length > 0 || moves > MAX_MOVES) {
    throw new InputError(
      `DXP cannot express ${makeLimit(limit)}; give this engine a clock, as in ENGINE:tc=60`,
    );
  }
  if (fischer === true && moves === 0) return fischerClock(timeControl, limit);

  const minutes = expressibleMinutes(timeControl.baseMs / MINUTE_MS, fractionalMinutes);
  if (minutes === 0) {
    throw new InputError(
      fractionalMinutes
        ? "DXP cannot express less than 0.6 s for a game"
        : "DXP counts whole minutes; if this engine reads fractions, set fractionalMinutes = true in its definition",
    );
  }
  const clock = { minutes, moves };
  const toldMs = Math.round(minutes * MINUTE_MS);
  if (toldMs === timeControl.baseMs && timeControl.incrementMs === 0) return { clock, moves };
  const rounding = `DXP cannot express ${makeLimit(limit)}, so it is told ${toldMs / 1000} s and no increment`;
  return { clock, moves, rounding };
}
