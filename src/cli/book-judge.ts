// Chooses the engine that scores openings for the `book` commands.

import { poolOf } from "../analysis/analyst-pool.js";
import type { Judge } from "../analysis/books/leads.js";
import { DEFAULT_ENGINE, DEFAULT_ENGINE_FILE } from "../analysis/searcher.js";
import { SEARCH_LIMITS } from "../engines/limit.js";
import { setting } from "../input/setting.js";
import { text } from "../input/values.js";
import { whole } from "../results/wording/numbers.js";
import { CONCURRENCY } from "../run/run-options.js";
import { asTyped, type Call, type Flags } from "./command.js";
import { readFlags, VARIANT_FLAG } from "./flags.js";
import { interruption } from "./interrupt.js";
import { warn } from "./status-area.js";

export const JUDGE_SETTINGS = {
  engine: setting(text, {
    value: "ENGINE",
    about: `the engine that gives the scores; ${DEFAULT_ENGINE} by default`,
  }),
  ...SEARCH_LIMITS,
};

export function judgeFlags(defaultNodes: number, scored = "opening"): Record<string, Flags> {
  const heading = `Scoring the ${scored}s (${whole(defaultNodes)} nodes for each ${scored} by default)`;
  return { [heading]: { ...JUDGE_SETTINGS, concurrency: CONCURRENCY } };
}

export async function judgeOf(call: Call, defaultNodes: number): Promise<Judge> {
  const settings = { ...JUDGE_SETTINGS, ...VARIANT_FLAG, concurrency: CONCURRENCY };
  const { engine = DEFAULT_ENGINE_FILE, variant, ...request } = readFlags(settings, call);
  const pool = await poolOf(
    engine,
    request,
    { nodes: defaultNodes },
    {
      signal: interruption(),
      nameOf: asTyped,
      onWarning: warn,
    },
  );
  let warned = false;
  const onUnscored = (opening: string): void => {
    if (warned) return;
    warned = true;
    warn(
      `${pool.engine.player.name} gives no score after ${opening}, and such openings count as level; choose another --engine`,
    );
  };
  return { ...pool, variant, signal: interruption(), onUnscored };
}
