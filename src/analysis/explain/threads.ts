// Splits a long run's games between this thread and others, and adds up their results.

import { availableParallelism } from "node:os";
import { rulesKernel } from "../../rules/kernel-file.js";
import { sumOver } from "../../stats/counts.js";
import type { Place } from "../../store/finding/found-games.js";
import { isPlayed } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { packageFile } from "../../system/package.js";
import type { PairingStudy, StudySums } from "./pairing-study.js";
import type { RunPairings, StudiedPairing } from "./pairings.js";
import { studyShare, type Share } from "./run-study.js";

/** By default, the number of threads is the number of games divided by this. */
const GAMES_PER_THREAD = 30_000;
const MAX_THREADS = 8;
/** The main thread's share of the games, relative to a worker's. It is larger because workers start later. */
const OWN_SHARE = 1.15;

export interface StudySetup {
  readonly rules: WebAssembly.Module;
  readonly db: string;
}

/** Finds where to split the games: at the start of a pair, after about `games` games. */
function placeAfter(pairings: readonly StudiedPairing[], games: number): Place {
  let left = games;
  for (const pairing of pairings) {
    if (left < pairing.games) return [pairing.number, 2 * Math.floor(left / 2)];
    left -= pairing.games;
  }
  return [(pairings.at(-1)?.number ?? 0) + 1, 0];
}

export async function studyRun(
  store: Store,
  all: RunPairings,
  job: Omit<Share, "from" | "to">,
  { threads: asked, signal }: { readonly threads?: number; readonly signal?: AbortSignal },
): Promise<PairingStudy[]> {
  const pairings = all.pairings.filter(({ number }) => job.chosen.has(number));
  const games = sumOver(pairings, (pairing) => pairing.games);
  const useful = Math.min(
    Math.floor(games / GAMES_PER_THREAD),
    availableParallelism(),
    MAX_THREADS,
  );
  const helpers = isPlayed(job.run.settings) ? Math.max(0, (asked ?? useful) - 1) : 0;
  const endOf = (share: number): Place =>
    placeAfter(
      pairings,
      share === helpers ? games : (games * (OWN_SHARE + share)) / (OWN_SHARE + helpers),
    );
  const own = (): Promise<PairingStudy[]> =>
    studyShare(store, all, { ...job, from: placeAfter(pairings, 0), to: endOf(0) }, signal);
  if (helpers === 0) return own();

  const { Pool } = await import("../../system/pool/pool.js");
  const file = packageFile("dist/analysis/explain/study-worker.js");
  const setup = { rules: rulesKernel(), db: store.realFile };
  const pool = new Pool<StudySetup, Share, StudySums[]>(file, helpers, setup);
  try {
    const others = Promise.all(
      Array.from({ length: helpers }, (_, share) =>
        pool.run({ ...job, from: endOf(share), to: endOf(share + 1) }),
      ),
    );
    // An error in another thread is thrown only after this thread has finished with the database.
    others.catch(() => {});
    const studies = await own();
    for (const shares of await others)
      shares.forEach((sums, index) => studies[index]?.absorb(sums));
    return studies;
  } finally {
    await pool.close();
  }
}
