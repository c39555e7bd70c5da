// A session plays a run from its start or resume until it stops.

import { keepBuilds, releaseBuilds, withFairBuilds } from "../engines/builds/run-builds.js";
import { isBuiltin, type Player } from "../engines/player.js";
import type { Book } from "../openings/book.js";
import { openingsInOrder } from "../openings/order.js";
import type { Ledger } from "../results/ledger.js";
import { buildReport, type Report } from "../results/report.js";
import type { PlaySettings } from "../store/settings.js";
import type { Store } from "../store/store.js";
import { quoted } from "../system/errors.js";
import { guardingChildren } from "../system/pool/children.js";
import type { Assignment, ExecutorProvider } from "./executor.js";
import type { RunHooks } from "./hooks.js";
import { broadcast } from "./live/channel.js";
import { watchProgress } from "./progress.js";
import { playRun } from "./run-loop.js";

export interface PreparedSession {
  /** The players to use now, whose builds may differ from those that the run stored. */
  readonly players: readonly Player[];
  /** The run's settings, with the concurrency fitted to this machine. */
  readonly settings: PlaySettings;
  /** Plays the run's remaining games. The run must be stored and locked. */
  play(store: Store, ledger: Ledger): Promise<Report>;
}

function* twinCautions(players: readonly Player[]): Generator<string> {
  for (const [seat, { name, identity }] of players.entries()) {
    const twin = players
      .slice(0, seat)
      .find((other) => other.identity === identity && other.name !== name);
    if (twin !== undefined)
      yield `${quoted(twin.name)} and ${quoted(name)} are the same engine, with the same settings`;
  }
}

/** Makes all checks that come before a run is started or resumed. It stores nothing. */
export async function prepareSession(
  provider: ExecutorProvider,
  run: Pick<Assignment, "players" | "settings" | "assets"> & { readonly book: Book },
  hooks: RunHooks,
): Promise<PreparedSession> {
  const { signal, onProgress, onWarning = () => {} } = hooks;
  const { assets, book } = run;
  const players = provider.remote ? run.players : await withFairBuilds(run.players, signal);
  for (const caution of twinCautions(players)) onWarning(caution);
  const prepared = await provider.prepare({ players, settings: run.settings, assets }, hooks);
  const settings = {
    ...run.settings,
    concurrency: prepared.concurrency ?? run.settings.concurrency,
  };
  const openingFor = openingsInOrder(book, settings.book.order, settings.seed);

  async function playGames(store: Store, ledger: Ledger): Promise<void> {
    const { id, uid } = ledger.run;
    const executor = prepared.executorFor({
      id,
      uid,
      settings,
      players: ledger.players,
      assets,
      onWarning,
    });
    const over = new AbortController();
    const onAir = broadcast(store, id, executor, over.signal);
    try {
      const progress = watchProgress(ledger, executor);
      const onCommit = (): void => onProgress?.(progress());
      onCommit();
      await playRun({ store, ledger, executor, openingFor, signal, onCommit, onWarning });
    } finally {
      over.abort();
      await executor.close();
      await onAir;
    }
  }

  async function play(store: Store, ledger: Ledger): Promise<Report> {
    const key = { database: store.realFile, uid: ledger.run.uid };
    keepBuilds(players, key);
    await (players.some(({ definition }) => !isBuiltin(definition))
      ? guardingChildren(() => playGames(store, ledger))
      : playGames(store, ledger));
    if (ledger.run.status === "finished") releaseBuilds(players, key);
    return buildReport(ledger.run, ledger.players, ledger.tallies);
  }

  return { players, settings, play };
}
