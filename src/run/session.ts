import { keepBuilds, releaseBuilds } from "../engines/builds/run-builds.js";
import { isBuiltin, type Assets, type Player } from "../engines/player.js";
import type { Book } from "../openings/book.js";
import { openingsInOrder } from "../openings/order.js";
import type { Ledger } from "../results/ledger.js";
import { buildReport, type Report } from "../results/report.js";
import type { Store } from "../store/store.js";
import { guardingChildren } from "../system/pool/children.js";
import type { ExecutorMaker } from "./executor.js";
import type { RunHooks } from "./hooks.js";
import { broadcast } from "./live/channel.js";
import { watchProgress } from "./progress.js";
import { playRun } from "./run-loop.js";

export interface SessionInputs {
  /** The players to use now, whose builds may differ from those that the run stored. */
  readonly players: readonly Player[];
  readonly book: Book;
  readonly assets: Assets;
  readonly executorFor: ExecutorMaker;
}

export async function playSession(
  store: Store,
  ledger: Ledger,
  { players: playing, book, assets, executorFor }: SessionInputs,
  { signal, onProgress, onWarning = () => {} }: RunHooks,
): Promise<Report> {
  const { players } = ledger;
  const { settings, uid } = ledger.run;
  const openingFor = openingsInOrder(book, settings.book.order, settings.seed);
  const play = async (): Promise<void> => {
    const executor = executorFor({ uid, settings, players, assets, onWarning });
    const over = new AbortController();
    const onAir = broadcast(store, ledger.run.id, executor, over.signal);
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
  };
  const key = { database: store.realFile, uid };
  keepBuilds(playing, key);
  await (players.some(({ definition }) => !isBuiltin(definition))
    ? guardingChildren(play)
    : play());
  if (ledger.run.status === "finished") releaseBuilds(playing, key);
  return buildReport(ledger.run, players, ledger.tallies);
}
