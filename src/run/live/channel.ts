// How games in progress get from the process that plays a run to one that serves its page: through two
// files beside the database. The server touches one for as long as somebody watches, and only then does
// the run keep the other up to date. Files work alike on every system, and for whoever may use the
// database's folder. Trouble with them costs the live boards, and nothing else. The calls are
// synchronous, which is cheaper for such small files, and safe since no clock runs on this thread.

import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { LiveGame } from "../../game/live-game.js";
import type { Store } from "../../store/store.js";
import type { Executor } from "../executor.js";

const LOOK_MS = 250;
const REFRESH_MS = 150;
/** Games are too quick to follow if all of them have changed at this many refreshes in a row. */
const FLEETING_TURNOVERS = 3;
/** A file that is older than this is that of a watcher who has left, or of a run that was killed. */
const STALE_MS = 3000;
const MAX_GAMES = 12;

export interface Broadcast {
  /** The earliest in the schedule. */
  readonly games: readonly LiveGame[];
  /** Of all that are being played. */
  readonly count: number;
  /** Whether the games are too quick to follow, so that asking often is of no use. */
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

/** Serves any watchers until the signal. */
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

/** To be called again and again. The first answers are empty, until the run has noticed. */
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
    // Nothing has been written yet, or the folder is not ours to write to.
  }
  return { games: [], count: 0, fleeting: false };
}
