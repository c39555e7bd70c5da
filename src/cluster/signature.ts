// Each machine builds a commit itself, and a different compiler or processor may change how the
// engine plays. If the search is deterministic, comparing node counts detects that.

import { withAnalyst } from "../analysis/analyst.js";
import { bench, KINGLESS_POSITIONS } from "../analysis/bench.js";
import type { StartOptions } from "../engines/external/external-engine.js";
import { searchThreads } from "../engines/game-needs.js";
import { commitIn } from "../engines/player.js";
import { whole } from "../results/wording/numbers.js";
import { InputError, quoted } from "../system/errors.js";
import type { Installed } from "./installed.js";
import type { Signature } from "./messages.js";

type Start = Pick<StartOptions, "variant" | "startupMs"> & { readonly signal?: AbortSignal };

const DEPTH = 8;
const TRIALS = 3;
/**
 * The time limit for the test search. An engine that takes longer may be ignoring the depth limit,
 * so its node count is not checked.
 */
const TIMEOUT_MS = 20_000;

async function nodesTo(depth: number, engine: Installed, start: Start): Promise<number> {
  const { variant, startupMs, signal } = start;
  const { nodes } = await withAnalyst(engine, { variant, startupMs, signal }, (analyst) =>
    bench(analyst, { depth }, KINGLESS_POSITIONS, variant),
  );
  return nodes;
}

/**
 * Measures the engine's node count at a fixed depth. Returns `undefined` if the engine is not built
 * from a git commit, or if the count varies between searches.
 */
export async function signatureOf(engine: Installed, start: Start): Promise<Signature | undefined> {
  const { definition } = engine.player;
  if (commitIn(definition) === undefined || searchThreads(definition) > 1) return undefined;
  const counts = new Set<number>();
  for (let trial = 0; trial < TRIALS && counts.size < 2 && !counts.has(0); trial++) {
    const timeout = AbortSignal.timeout(start.startupMs + TIMEOUT_MS);
    const signal = start.signal ? AbortSignal.any([timeout, start.signal]) : timeout;
    // A failed search is ignored: an engine without depth limits can still play on a clock.
    counts.add(await nodesTo(DEPTH, engine, { ...start, signal }).catch(() => 0));
    start.signal?.throwIfAborted();
  }
  const [nodes = 0] = counts;
  return counts.size === 1 && nodes > 0 ? { depth: DEPTH, nodes } : undefined;
}

export async function checkSignature(
  engine: Installed,
  start: Start,
  { depth, nodes: expected }: Signature,
): Promise<void> {
  const nodes = await nodesTo(depth, engine, start);
  if (nodes === expected) return;
  throw new InputError(
    `its build of ${quoted(engine.player.name)} counts ${whole(nodes)} nodes to depth ${depth}, and the lab's counts ${whole(expected)}`,
  );
}
