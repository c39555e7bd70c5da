// The engine that says who leads after an opening, as the book commands choose it.

import { poolOf } from "../analysis/analyst-pool.js";
import type { Judge } from "../analysis/books/leads.js";
import { DEFAULT_ENGINE, DEFAULT_ENGINE_FILE } from "../analysis/searcher.js";
import { LIMIT_SETTINGS } from "../engines/limit.js";
import { text } from "../input/values.js";
import { whole } from "../results/wording/numbers.js";
import { CONCURRENCY } from "../run/run-options.js";
import { flagName, type Call, type Flags } from "./command.js";
import { CONCURRENCY_FLAG, readFlags, SEARCH_FLAGS } from "./flags.js";
import { interruption } from "./interrupt.js";
import { VARIANT } from "./position.js";
import { StatusArea } from "./status-area.js";

const { nodes, depth, movetime } = LIMIT_SETTINGS;
export const JUDGE_SETTINGS = { engine: text.optional(), nodes, depth, movetime };

export function judgeFlags(defaultNodes: number): Record<string, Flags> {
  return {
    [`Judge of who leads (${whole(defaultNodes)} nodes for each opening by default)`]: {
      engine: { value: "ENGINE", about: `any that gives scores; ${DEFAULT_ENGINE} by default` },
      ...SEARCH_FLAGS,
      ...CONCURRENCY_FLAG,
    },
  };
}

export async function judgeOf(call: Call, defaultNodes: number): Promise<Judge> {
  const settings = { ...JUDGE_SETTINGS, variant: VARIANT, concurrency: CONCURRENCY };
  const { engine = DEFAULT_ENGINE_FILE, variant, ...request } = readFlags(settings, call);
  const pool = await poolOf(
    engine,
    request,
    { nodes: defaultNodes },
    {
      signal: interruption(),
      nameOf: (key) => `--${flagName(key)}`,
      onWarning: (message) => new StatusArea().warn(message),
    },
  );
  let warned = false;
  const onUnscored = (opening: string): void => {
    if (warned) return;
    warned = true;
    new StatusArea().warn(
      `${pool.engine.player.name} gives no score after ${opening}, and such openings count as level; choose another --engine`,
    );
  };
  return { ...pool, variant, signal: interruption(), onUnscored };
}
