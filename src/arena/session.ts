// Playing a stored run in this process, from wherever it stands.

import { type Equipment } from "../engines/equipment.js";
import type { Book } from "../openings/book.js";
import { openingsInOrder } from "../openings/order.js";
import { pinnableCores } from "../pool/affinity.js";
import { guardingChildren } from "../pool/children.js";
import type { Store } from "../store/store.js";
import type { RunHooks } from "./hooks.js";
import type { Ledger } from "./ledger.js";
import { watchProgress } from "./progress.js";
import { buildReport, type Report } from "./report.js";
import { playRun } from "./run-loop.js";
import { pairingsOf } from "./schedule.js";
import { ThreadExecutor } from "./thread-executor.js";

export interface Materials {
  readonly book: Book;
  readonly equipment: Equipment;
  readonly log?: string;
}

export async function playSession(
  store: Store,
  ledger: Ledger,
  { book, equipment, log }: Materials,
  { signal, onProgress, onWarning = () => {} }: RunHooks,
): Promise<Report> {
  const { players, tallies } = ledger;
  const { settings } = ledger.run;
  const progress = watchProgress(ledger);
  const onCommit = (): void => onProgress?.(progress());
  onCommit();

  const games = 2 * settings.pairs * pairingsOf(settings, players.length, tallies).length;
  const openingFor = openingsInOrder(book, settings.book.order, settings.seed);
  const play = async (): Promise<void> => {
    const executor = new ThreadExecutor(Math.min(settings.concurrency, games), {
      equipment,
      players,
      settings,
      log,
      cores: settings.pin ? pinnableCores() : undefined,
    });
    try {
      await playRun({ store, ledger, executor, openingFor, signal, onCommit, onWarning });
    } finally {
      await executor.close();
    }
  };
  await (players.every(({ definition }) => definition.protocol === "builtin")
    ? play()
    : guardingChildren(play));
  return buildReport(ledger.run, players, ledger.tallies);
}
