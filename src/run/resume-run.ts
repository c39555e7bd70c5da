// Resumes a stored run, with the engines and the book that it started with.

import { basename, dirname, resolve } from "node:path";
import { cachedWeights } from "../engines/definitions/cached-weights.js";
import { recordedWeights } from "../engines/definitions/trained-weights.js";
import { anyTimed, assetsOf, type Assets, type Player } from "../engines/player.js";
import { formatOf } from "../formats/registry.js";
import { counted } from "../input/phrases.js";
import { Book } from "../openings/book.js";
import { Ledger } from "../results/ledger.js";
import { storedReport, type Report } from "../results/report.js";
import { seriesIn } from "../results/series.js";
import { hasAsset, loadAsset } from "../store/assets.js";
import { writeWhenUnlocked } from "../store/lock-wait.js";
import { seatsOf } from "../store/players.js";
import { withRunLock } from "../store/run-lock.js";
import { findRun, type Run } from "../store/runs.js";
import { isPlayed, type PlaySettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { cacheEntry } from "../system/cache-entries.js";
import { InputError } from "../system/errors.js";
import type { ExecutorProvider } from "./executor.js";
import type { RunHooks } from "./hooks.js";
import { sessionFrom, type GivenSettings, type GivenSession } from "./run-options.js";
import { prepareSession } from "./session.js";

export function playedRun(store: Store, reference: string | number | undefined): Run<PlaySettings> {
  const run = findRun(store, reference);
  const { settings } = run;
  if (isPlayed(settings)) return { ...run, settings };
  throw new InputError(`run ${run.id} plays no games; to finish it, give its command again`);
}

export function storedAsset(store: Store, user: string, hash: string, what: string): Uint8Array {
  const bytes = loadAsset(store, hash);
  if (bytes !== undefined) return bytes;
  throw new InputError(
    `${user} cannot go on: the database's copy of ${what} is missing or damaged`,
  );
}

export function storedBook(store: Store, run: Run<PlaySettings>): Book {
  return new Book(storedAsset(store, `run ${run.id}`, run.settings.book.hash, "its book"));
}

/** Loads the engines' stored code and weights. `user` is a label for errors, such as "run 3". */
export function storedAssets(store: Store, user: string, players: readonly Player[]): Assets {
  return new Map(
    players.flatMap((player) =>
      assetsOf(player).map(
        (hash) => [hash, storedAsset(store, user, hash, `the engine ${player.name}`)] as const,
      ),
    ),
  );
}

/** Returns the path of uploaded weights. If the cache lacks them, they come from the database. */
export function uploadedFile(
  store: Store,
  user: string,
  { hash, fileName }: { readonly hash: string; readonly fileName: string },
): Promise<string> {
  return cachedWeights(hash, fileName, async () =>
    storedAsset(store, user, hash, "its uploaded weights"),
  );
}

/** Puts the uploaded weights of stored players back in the cache, which may have been emptied. */
export async function restoreUploads(
  store: Store,
  user: string,
  players: readonly Player[],
): Promise<void> {
  for (const { path, hash } of recordedWeights(players)) {
    if (hasAsset(store, hash) && dirname(path) === resolve(cacheEntry("weights", hash)))
      await uploadedFile(store, user, { hash, fileName: basename(path) });
  }
}

function checkExtension({ run: { id, settings }, players, tallies }: Ledger, pairs: number): void {
  const { refusesExtension } = formatOf(settings);
  if (refusesExtension !== undefined) throw new InputError(refusesExtension);
  const closures = seriesIn(settings, players, tallies).map(({ tally }) => tally.closed);
  if (!closures.includes(null)) {
    if (closures.includes("screened-out"))
      throw new InputError(
        `run ${id} was screened out; for full-limit games, start it again without a screen`,
      );
    throw new InputError(
      closures.includes("verdict") || closures.includes("identical")
        ? `run ${id} has its verdict, which more games cannot change; start a new run`
        : `run ${id} has run out of new games; start a new one with a larger book`,
    );
  }
  if (pairs < settings.pairs) {
    throw new InputError(
      `run ${id} is ${counted(settings.pairs, "pair")} long; give a greater total to extend it`,
    );
  }
}

/** Resumes a run. `changes.pairs` extends it, and is the new total for each pairing. */
export function resumeRun(
  store: Store,
  id: number,
  changes: GivenSession & Pick<GivenSettings, "pairs">,
  executor: ExecutorProvider,
  hooks: RunHooks,
): Promise<Report> {
  return withRunLock(store, id, async () => {
    // Read the run while holding the lock, because the previous holder may have just added games.
    const ledger = new Ledger(store, playedRun(store, id), seatsOf(store, id));
    const { run, players } = ledger;
    const { pairs = run.settings.pairs } = changes;
    if (pairs !== run.settings.pairs) checkExtension(ledger, pairs);

    const assets = storedAssets(store, `run ${id}`, players);
    const book = storedBook(store, run);
    const settings = { ...run.settings, pairs, ...sessionFrom(changes, run.settings) };
    if (run.status === "finished" && pairs === run.settings.pairs) return storedReport(store, run);
    await restoreUploads(store, `run ${id}`, players);
    // Workers scale the clocks to their speed, but local games do not.
    const hasTimedGames = run.games > 0 && anyTimed(players, settings.limit);
    const wasRemote = [...ledger.tallies.values()].some(({ workers = [] }) => workers.length > 0);
    if (hasTimedGames && wasRemote !== executor.remote) {
      hooks.onWarning?.(
        `run ${id} now mixes games on workers' stretched clocks with games on this machine's own`,
      );
    }
    const session = await prepareSession(executor, { players, settings, assets, book }, hooks);
    const reopen = (): void =>
      ledger.commit([], {
        settings: session.settings,
        status: "running",
        error: null,
        failure: null,
      });
    if (hooks.waitsForLock === true) await writeWhenUnlocked(store, reopen, hooks);
    else reopen();
    return session.play(store, ledger);
  });
}
