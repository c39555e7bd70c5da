// Detects engines that search beyond their limit, from the stored searches. The referee cannot do
// this: it cannot enforce nodes or depth, and its time margin may be large compared with the limit.

import { isTimed, type Limit } from "../engines/limit.js";
import { isBuiltin, type Player } from "../engines/player.js";
import { Clock } from "../game/clock.js";
import type { Search } from "../game/searches.js";
import { sumOver } from "../stats/counts.js";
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
/** The delay that pipes and a busy scheduler can add to one move, and to the average move on a clock. */
const LATENCY_MS = 5;
const CLOCK_LATENCY_MS = 1;
/** The average is taken over at least this many searches, because a few searches are not representative. */
const MIN_SEARCHES = 10;
/** An engine's overrun is tolerated up to this multiple of its opponent's. */
export const TOLERATED_OVERRUN = 1.25;
const TOLERATED_DOUBLINGS = Math.log2(TOLERATED_OVERRUN);
/** Large overruns vary with the position, so the two engines may also differ by this fraction. */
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
 * Returns how far an engine's searches exceeded their limit. An earlier release did not store that,
 * so for its runs it is estimated from the mean number of nodes and the mean depth.
 */
function overrunsIn({ overruns, searches, moves, nodes, depths }: Effort, limit: Limit): Overruns {
  if (overruns !== undefined) return overruns;
  const estimate: Overruns = {};
  const count = searches || moves;
  addWork(estimate, limit, { nodes: nodes / count, depth: depths / count }, count);
  return estimate;
}

/** Caps moves that took far longer than most in their game, assuming that the machine stalled. */
function withoutStalls(times: readonly number[]): number[] {
  const usualMs = times.toSorted((a, b) => a - b)[Math.floor((2 * times.length) / 3)] ?? 0;
  return times.map((ms) => Math.min(ms, 3 * usualMs));
}

/** Adds one engine's searches in one game. A worker has stretched its clocks by `timeFactor`. */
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

  // On a clock, a slow move is charged to later moves, so only the whole game shows whether time
  // was gained.
  const clock = new Clock(limit);
  for (let move = 1; move < times.length; move++) clock.press(0);
  const allowedMs = clock.allowedMs + LATENCY_MS + CLOCK_LATENCY_MS * times.length;
  add(totals, "time", Math.log2(sumOver(times, (ms) => ms) / allowedMs), times.length);
}

/**
 * Returns the engine's largest typical overrun. The mean is geometric, because strength grows with
 * the logarithm of effort. Up to half of the moves that kept to the limit are ignored, as they may
 * be forced or solved.
 */
function typicalOverrun(effort: Effort, limit: Limit): { kind: keyof Overruns; mean: number } {
  const totals = overrunsIn(effort, limit);
  return KINDS.map((kind) => {
    const { searches = 0, doublings = 0 } = totals[kind] ?? {};
    return { kind, mean: doublings / Math.max(searches, effort.moves / 2, MIN_SEARCHES) };
  }).reduce((greatest, other) => (other.mean > greatest.mean ? other : greatest));
}

type Players = Record<"first" | "second", Player>;

export function greaterOverrun(
  tally: Tally,
  settings: PlaySettings,
  players: Players,
): Overrun | null {
  const overrunOf = (side: "first" | "second"): ReturnType<typeof typicalOverrun> =>
    typicalOverrun(tally.effort[side], players[side].definition.limit ?? settings.limit);
  const [first, second] = [overrunOf("first"), overrunOf("second")];
  const [more, less] = first.mean > second.mean ? [first, second] : [second, first];
  if (more.mean <= less.mean * (1 + TOLERATED_SHARE) + TOLERATED_DOUBLINGS) return null;
  const { name, definition } = players[more === first ? "first" : "second"];
  // A built-in engine uses the referee's own clock, so it is late only when it gets no CPU, which
  // gains it nothing.
  if (more.kind === "time" && isBuiltin(definition)) return null;
  return { engine: name, limit: more.kind, factor: 2 ** more.mean };
}

/** Returns the pairing's greater overrun, if the result favours the engine that overran. */
export function unequalLimits(
  tally: Tally,
  settings: PlaySettings,
  players: Players,
): Overrun | null {
  const overrun = greaterOverrun(tally, settings, players);
  if (overrun === null) return null;
  // In an event of rounds any lead counts, because its points go into the standings.
  const lead = isInRounds(settings)
    ? Math.sign(tally.wins - tally.losses)
    : conclusion(tally.pentanomial, settings);
  return lead === (overrun.engine === players.first.name ? 1 : -1) ? overrun : null;
}
