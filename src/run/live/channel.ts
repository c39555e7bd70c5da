// Passes games in progress from the process that plays a run to the web server, through two files
// next to the database. While someone is watching, the server keeps touching the `watched` file.
// Only then does the run write its games to the `live` file. Files work on every system, for anyone
// with access to the folder, and an error affects only the live boards. Synchronous calls are
// faster for small files, and are safe because no game clock runs on this thread.

import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { LiveGame } from "../../game/live-game.js";
import type { Store } from "../../store/store.js";
import type { Executor } from "../executor.js";

/**
 * A run checks for a spectator every `LOOK_MS`. While it has one, it writes its games every
 * `REFRESH_MS`.
 */
const LOOK_MS = 250;
const REFRESH_MS = 150;
/**
 * The games count as too fast to watch if, in this many consecutive refreshes, all shown games were
 * replaced by new games.
 */
const FLEETING_TURNOVERS = 3;
/** A file older than this is ignored, because its spectator has left or its run was killed. */
const STALE_MS = 3000;
const MAX_GAMES = 12;

export interface Broadcast {
  /** The games to show, which are the earliest in the schedule. */
  readonly games: readonly LiveGame[];
  /** The total number of games in progress. */
  readonly count: number;
  /** Whether the games end too quickly to be watched, so that frequent polling is useless. */
  readonly fleeting: boolean;
}

interface Written extends Broadcast {
  readonly atMs: number;
}

function filesOf({ realFile }: Store, run: number): Record<"watched" | "live" | "draft", string> {
  const stem = `${realFile}-run${run}`;
  return { watched: `${stem}.watched`, live: `${stem}.live`, draft: `${stem}.live.partial` };
}

function earliestGames(games: readonly LiveGame[]): LiveGame[] {
  return games.toSorted((a, b) => a.pairing - b.pairing || a.number - b.number).slice(0, MAX_GAMES);
}

function isAmong(games: readonly LiveGame[], { pairing, number }: LiveGame): boolean {
  return games.some((game) => game.pairing === pairing && game.number === number);
}

/** Publishes the run's games in progress to any spectators, until the signal is aborted. */
export async function broadcast(
  store: Store,
  run: number,
  executor: Executor,
  signal: AbortSignal,
): Promise<void> {
  const files = filesOf(store, run);
  let shown: readonly LiveGame[] = [];
  let turnovers = 0;
  const refresh = async (): Promise<boolean> => {
    if (Date.now() - statSync(files.watched).mtimeMs > STALE_MS) return false;
    const all = (await executor.liveGames?.()) ?? [];
    const games = earliestGames(all);
    if (games.length > 0) {
      turnovers = games.some((game) => isAmong(shown, game)) ? 0 : turnovers + 1;
      shown = games;
    }
    const fleeting = turnovers >= FLEETING_TURNOVERS;
    const written: Written = { games, count: all.length, fleeting, atMs: Date.now() };
    writeFileSync(files.draft, JSON.stringify(written));
    renameSync(files.draft, files.live);
    return true;
  };
  while (!signal.aborted) {
    const watched = await refresh().catch(() => false);
    await sleep(watched ? REFRESH_MS : LOOK_MS, undefined, { signal }).catch(() => {});
  }
  await Promise.allSettled(Object.values(files).map((file) => rm(file, { force: true })));
}

/**
 * Returns a run's games in progress. Call this repeatedly: the result is empty until the run has
 * noticed the spectator.
 */
export function watch(store: Store, run: number): Broadcast {
  const files = filesOf(store, run);
  try {
    writeFileSync(files.watched, "\n");
    const { games, count, fleeting, atMs }: Written = JSON.parse(readFileSync(files.live, "utf8"));
    const ageMs = Math.max(0, Date.now() - atMs);
    if (ageMs <= STALE_MS)
      return {
        games: games.map((game) => ({ ...game, thinkingMs: game.thinkingMs + ageMs })),
        count,
        fleeting,
      };
  } catch {
    // Nothing has been written yet, or the folder is read-only.
  }
  return { games: [], count: 0, fleeting: false };
}
