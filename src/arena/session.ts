// Playing a stored run in this process, from wherever it stands.

import type { Assets } from "../engines/player.js";
import { equipmentFor } from "../engines/equipment.js";
import type { Book } from "../openings/book.js";
import { openingsInOrder } from "../openings/order.js";
import { pinnableCores } from "../pool/affinity.js";
import { guardingChildren } from "../pool/children.js";
import type { Store } from "../store/store.js";
import type { Ledger } from "./ledger.js";
import { watchProgress, type Progress } from "./progress.js";
import { buildReport, type Report } from "./report.js";
import { playRun } from "./run-loop.js";
import { pairingsOf } from "./schedule.js";
import { ThreadExecutor } from "./thread-executor.js";

export interface RunHooks {
  /** Stops the run within moments. What was finished is kept, and the report says `interrupted`. */
  readonly signal?: AbortSignal;
  /** Called once before the first game, and then whenever games have been stored. */
  readonly onProgress?: (progress: Progress) => void;
  /** Called with anything that may make the results less useful than they look. */
  readonly onWarning?: (message: string) => void;
}

export interface Materials {
  readonly book: Book;
  readonly assets: Assets;
  readonly log?: string;
}

export async function playSession(
  store: Store,
  ledger: Ledger,
  { book, assets, log }: Materials,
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
      equipment: equipmentFor(players, assets),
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
