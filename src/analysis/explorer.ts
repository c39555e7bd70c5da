// The opening explorer: the moves that stored games play from a position, and how those games end.

import { listGames, type FoundGame } from "../archive/finding/game-list.js";
import { readLine } from "../archive/finding/beginnings.js";
import { endsOf } from "../archive/finding/position-entries.js";
import { visitsTo, type Indexing } from "../archive/finding/position-index.js";
import { FILTER_SETTINGS, resolveFilter } from "../archive/game-filter.js";
import { setting } from "../input/setting.js";
import { oneOf, text } from "../input/values.js";
import { makeFen, parseSetUp } from "../notation/fen.js";
import { makeMoveText, parseMoveText, splitMoves } from "../notation/move-text.js";
import type { Result } from "../notation/pdn-tags.js";
import type { Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";
import { VARIANTS, type Variant } from "../rules/variant.js";
import type { GameFilter } from "../store/finding/filter.js";
import { resultsById } from "../store/finding/found-games.js";
import { findGame } from "../store/games.js";
import { variantsOf } from "../store/imported.js";
import type { Run } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { at } from "../system/errors.js";

/** A game without a result is counted only in `games`. */
export interface ResultCounts {
  readonly games: number;
  readonly whiteWins: number;
  readonly draws: number;
  readonly blackWins: number;
}

export interface ExploredMove extends ResultCounts {
  readonly move: string;
}

export interface ExploredGame extends FoundGame {
  /** The number of plies played when the game first reaches the position. */
  readonly ply: number;
}

/** The counts cover all the games that reach the position, including those that end there. */
export interface Exploration extends ResultCounts {
  readonly fen: string;
  readonly variant: Variant;
  /** The most played move first. If a game repeats the position, only its first visit counts. */
  readonly moves: readonly ExploredMove[];
  /** The runs with games that reach the position, the latest run first. */
  readonly runs: readonly { readonly run: number; readonly games: number }[];
  /** The last ten games that reach the position. */
  readonly latest: readonly ExploredGame[];
}

export interface ExploreRequest extends Omit<GameFilter, "fen" | "variant"> {
  /** The position, which is the usual start by default. */
  readonly fen?: string;
  /** Moves in PDN to play from `fen`. The resulting position is explored. */
  readonly moves?: string;
  /** By default, the variant of the latest run. */
  readonly variant?: Variant;
}

/** @internal */
export const EXPLORE_SETTINGS = {
  ...FILTER_SETTINGS,
  fen: setting(text, { value: "FEN", about: "the position; the starting position by default" }),
  moves: setting(text, {
    value: "MOVES",
    about: 'moves to play from that position first, such as "32-28 19-23"',
  }),
  variant: setting(oneOf("variant", VARIANTS), {
    value: "NAME",
    about: "the variant of the games; by default the latest run's",
  }),
};

const LATEST_GAMES = 10;
const FIELD_OF = { "2-0": "whiteWins", "1-1": "draws", "0-2": "blackWins" } as const;

type Counting = { -readonly [Key in keyof ResultCounts]: number };

function noGames(): Counting {
  return { games: 0, whiteWins: 0, draws: 0, blackWins: 0 };
}

function count(counts: Counting, result: Result): void {
  counts.games++;
  if (result !== "*") counts[FIELD_OF[result]]++;
}

/** Returns the latest run's variant. If the run has several, returns the first in `VARIANTS`. */
function latestVariant(store: Store, runs: readonly Run[]): Variant {
  for (const run of runs.toSorted((one, other) => other.id - one.id)) {
    const own = variantsOf(store, run);
    const variant = VARIANTS.find((each) => own.includes(each));
    if (variant !== undefined) return variant;
  }
  return "international";
}

/** Finds which move a game played. The index stores only the move's first and last square. */
async function moveFinder(
  store: Store,
  runs: readonly Run[],
  position: Position,
): Promise<(id: number, ends: number) => Move | undefined> {
  const byEnds = new Map<number, Move[]>();
  for (const move of position.legalMoves())
    byEnds.set(endsOf(move), [...(byEnds.get(endsOf(move)) ?? []), move]);
  // Two captures can have the same first and last square. The next position shows which was played.
  const gamesAfter = new Map<Move, Set<number>>();
  for (const move of [...byEnds.values()].filter((rivals) => rivals.length > 1).flat()) {
    const visits = await visitsTo(store, runs, position.play(move));
    gamesAfter.set(move, new Set([...visits.values()].flatMap(({ ids }) => ids)));
  }
  return (id, ends) => byEnds.get(ends)?.find((move) => gamesAfter.get(move)?.has(id) ?? true);
}

function plyAt(store: Store, game: FoundGame, wanted: Position): number {
  const { fen = null, moves = "" } = findGame(store, game) ?? {};
  const sought = makeFen(wanted);
  let position = parseSetUp(fen, wanted.variant);
  let ply = 0;
  for (const move of splitMoves(moves)) {
    if (makeFen(position) === sought) break;
    position = position.play(parseMoveText(position, move));
    ply++;
  }
  return ply;
}

/** @internal */
export async function explore(
  store: Store,
  chosen: readonly Run[],
  { fen, moves: line, variant = latestVariant(store, chosen), ...filter }: ExploreRequest,
  indexing?: Indexing,
): Promise<Exploration> {
  const start = parseSetUp(fen ?? null, variant);
  const position = line === undefined ? start : at("moves", () => readLine(line, variant, fen)).end;
  const { names, query } = resolveFilter(store, chosen, filter);
  const runs = chosen
    .filter((run) => variantsOf(store, run).includes(variant))
    .toSorted((one, other) => other.id - one.id);
  const visits = await visitsTo(store, runs, position, indexing);
  const moveOf = await moveFinder(store, runs, position);

  const all = noGames();
  const byMove = new Map(position.legalMoves().map((move) => [move, noGames()]));
  const byRun: { run: number; games: number }[] = [];
  const latest = new Map<number, number[]>();
  for (const { id: run } of runs) {
    const { ids = [], ends = [] } = visits.get(run) ?? {};
    if (ids.length === 0) continue;
    const results = resultsById(store, run, { ...query, variant, fen: new Map([[run, ids]]) });
    const passing = ids.filter((id, index) => {
      const result = results.get(id);
      if (result === undefined) return false;
      const move = moveOf(id, ends[index] ?? 0);
      const counts = move && byMove.get(move);
      if (counts !== undefined) count(counts, result);
      count(all, result);
      return true;
    });
    if (passing.length === 0) continue;
    const room = LATEST_GAMES - (all.games - passing.length);
    if (room > 0) latest.set(run, passing.slice(-room));
    byRun.push({ run, games: passing.length });
  }

  const listed = runs.filter(({ id }) => latest.has(id)).toReversed();
  const found = listGames(store, listed, { names, query: { uncounted: true, fen: latest } });
  return {
    fen: makeFen(position),
    variant,
    ...all,
    moves: [...byMove]
      .filter(([, { games }]) => games > 0)
      .toSorted(
        ([one, its], [other, others]) => others.games - its.games || endsOf(one) - endsOf(other),
      )
      .map(([move, counts]) => ({ move: makeMoveText(position, move), ...counts })),
    runs: byRun,
    latest: found.games
      .toReversed()
      .map((game) => ({ ...game, ply: plyAt(store, game, position) })),
  };
}
