// Uses the stored search data to detect engines that exceed their search limit. The referee cannot
// do this during a game: it cannot enforce nodes or depth, and its time margin may be too large.

import { isTimed, type Limit } from "../engines/limit.js";
import { isBuiltin, type Player } from "../engines/player.js";
import { Clock } from "../game/clock.js";
import type { Search } from "../game/searches.js";
import { sum } from "../stats/counts.js";
import { isInRounds, type PlaySettings } from "../store/settings.js";
import type { Effort, Overruns, Tally } from "../store/tallies.js";
import { conclusion } from "./forfeits.js";

const KINDS = ["nodes", "depth", "time"] as const;

export interface Overrun {
  readonly engine: string;
  readonly limit: (typeof KINDS)[number];
  /** A typical search's size divided by the limit. Each extra ply of depth counts as a factor of two. */
  readonly factor: number;
}

/** An engine must finish depth 1 to have a move, so it is always allowed this many nodes or this much time. */
const FIRST_DEPTH_NODES = 200;
const FIRST_DEPTH_MS = 50;
/** Some engines report an enormous depth for a solved position. */
const MAX_EXTRA_PLIES = 4;
/**
 * The delay that pipes and the OS may add: once for each time limit, and for each move that is
 * played with a game clock.
 */
const LATENCY_MS = 5;
const CLOCK_LATENCY_MS = 1;
/** The average is taken over at least this many searches, because a few searches are not representative. */
const MIN_SEARCHES = 10;
/**
 * Two engines' limits count as equal if their ratios of used to allowed search effort differ by at
 * most this factor.
 */
export const TOLERATED_OVERRUN = 1.25;
const TOLERATED_DOUBLINGS = Math.log2(TOLERATED_OVERRUN);
/**
 * An extra tolerance, as a fraction of the smaller of the two engines' overruns. It is needed
 * because a large overrun varies a lot from position to position.
 */
const TOLERATED_SHARE = 0.1;

function add(totals: Overruns, kind: keyof Overruns, doublings: number, searches: number): void {
  if (!(doublings > 0)) return;
  const total = (totals[kind] ??= { searches: 0, doublings: 0 });
  total.searches += searches;
  total.doublings += searches * doublings;
}

function addWork(totals: Overruns, limit: Limit, work: Partial<Search>, searches: number): void {
  const { nodes = 0, depth = 0 } = work;
  const allowed = Math.max(limit.nodes ?? Infinity, depth < 2 ? FIRST_DEPTH_NODES : 0);
  add(totals, "nodes", Math.log2(nodes / allowed), searches);
  add(totals, "depth", Math.min(depth - (limit.depth ?? Infinity), MAX_EXTRA_PLIES), searches);
}

/**
 * Returns how far an engine's searches exceeded their limit. Runs from earlier releases lack this
 * data, so it is estimated from their mean nodes and mean depth.
 */
function overrunsIn({ overruns, searches, moves, nodes, depths }: Effort, limit: Limit): Overruns {
  if (overruns !== undefined) return overruns;
  const estimate: Overruns = {};
  const count = searches || moves;
  addWork(estimate, limit, { nodes: nodes / count, depth: depths / count }, count);
  return estimate;
}

/** Caps unusually long move times in a game, because the machine probably paused during them. */
function withoutStalls(times: readonly number[]): number[] {
  const usualMs = times.toSorted((a, b) => a - b)[Math.floor((2 * times.length) / 3)] ?? 0;
  return times.map((ms) => Math.min(ms, 3 * usualMs));
}

/**
 * Adds how far one engine exceeded its limit in one game. `timeFactor` is the factor by which the
 * worker scaled the clocks.
 */
export function addOverruns(
  effort: Effort,
  limit: Limit,
  searches: readonly Search[],
  timeFactor: number,
): void {
  const totals = (effort.overruns = overrunsIn(effort, limit));
  for (const search of searches) addWork(totals, limit, search, 1);
  if (!isTimed(limit)) return;

  const times = withoutStalls(
    searches.map(({ timeMs, depth }) =>
      Math.max(0, timeMs / timeFactor - (depth === 1 ? FIRST_DEPTH_MS : 0)),
    ),
  );
  if (limit.moveMs !== undefined)
    for (const ms of times) add(totals, "time", Math.log2(ms / (limit.moveMs + LATENCY_MS)), 1);
  if (limit.timeControl === undefined) return;

  // With a game clock, a slow move leaves less time for later moves, so only the total is checked.
  const clock = new Clock(limit);
  for (let move = 1; move < times.length; move++) clock.press(0);
  const allowedMs = clock.allowedMs + LATENCY_MS + CLOCK_LATENCY_MS * times.length;
  add(totals, "time", Math.log2(sum(times) / allowedMs), times.length);
}

/**
 * Returns the kind of limit that the engine exceeded most, with the mean of log2(used / allowed).
 * Strength grows with this logarithm. Moves within the limit are ignored, because the move may be
 * forced or the position solved. But the mean is always taken over at least half of all moves.
 */
function typicalOverrun(effort: Effort, limit: Limit): { kind: keyof Overruns; mean: number } {
  const totals = overrunsIn(effort, limit);
  return KINDS.map((kind) => {
    const { searches = 0, doublings = 0 } = totals[kind] ?? {};
    return { kind, mean: doublings / Math.max(searches, effort.moves / 2, MIN_SEARCHES) };
  }).reduce((greatest, other) => (other.mean > greatest.mean ? other : greatest));
}

/** A pairing's totals, and its two engines. */
interface Played {
  readonly tally: Tally;
  readonly players: Readonly<Record<"first" | "second", Player>>;
}

/** Returns the overrun of the engine that exceeded its limit clearly more than its opponent did. */
export function greaterOverrun({ tally, players }: Played, settings: PlaySettings): Overrun | null {
  const overrunOf = (side: "first" | "second"): ReturnType<typeof typicalOverrun> =>
    typicalOverrun(tally.effort[side], players[side].definition.limit ?? settings.limit);
  const [first, second] = [overrunOf("first"), overrunOf("second")];
  const [more, less] = first.mean > second.mean ? [first, second] : [second, first];
  if (more.mean <= less.mean * (1 + TOLERATED_SHARE) + TOLERATED_DOUBLINGS) return null;
  const { name, definition } = players[more === first ? "first" : "second"];
  // A built-in engine reads the referee's clock. It is late only if it gets no CPU time, and that
  // gives it no advantage.
  if (more.kind === "time" && isBuiltin(definition)) return null;
  return { engine: name, limit: more.kind, factor: 2 ** more.mean };
}

/** Like `greaterOverrun`, but only if the result favours the engine that exceeded its limit. */
export function unequalLimits(played: Played, settings: PlaySettings): Overrun | null {
  const { tally, players } = played;
  const overrun = greaterOverrun(played, settings);
  if (overrun === null) return null;
  // In an event with rounds, even a small lead matters, because it gives points in the standings.
  const lead = isInRounds(settings)
    ? Math.sign(tally.wins - tally.losses)
    : conclusion(tally.pentanomial, settings);
  return lead === (overrun.engine === players.first.name ? 1 : -1) ? overrun : null;
}
