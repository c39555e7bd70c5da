// Playing a stored run in this process, from wherever it stands.

import { availableParallelism } from "node:os";
import { isTimed } from "../engines/limit.js";
import type { Assets } from "../engines/player.js";
import { kernelsOf } from "../engines/start.js";
import { quoted } from "../input/errors.js";
import type { Book } from "../openings/book.js";
import { openingsInOrder } from "../openings/order.js";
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

function* cautions({ run: { settings }, players }: Ledger): Generator<string> {
  for (const [seat, { name, identity }] of players.entries()) {
    const twin = players.slice(0, seat).find((other) => other.identity === identity);
    if (twin !== undefined) {
      yield `${quoted(twin.name)} and ${quoted(name)} are the same engine, with the same settings`;
    }
  }

  const cores = availableParallelism();
  if (settings.concurrency > cores) {
    const timed = players.some(({ definition }) => isTimed(definition.limit ?? settings.limit));
    const effect = timed
      ? "engines will get less time than their clocks show"
      : "it will be no faster";
    yield `${settings.concurrency} parallel games on ${cores} cores: ${effect}`;
  }
}

export async function playSession(
  store: Store,
  ledger: Ledger,
  { book, assets }: { readonly book: Book; readonly assets: Assets },
  { signal, onProgress, onWarning = () => {} }: RunHooks,
): Promise<Report> {
  const { players, tallies } = ledger;
  const { settings } = ledger.run;
  const progress = watchProgress(ledger);
  const onCommit = (): void => onProgress?.(progress());
  for (const caution of cautions(ledger)) onWarning(caution);
  onCommit();

  const games = 2 * settings.pairs * pairingsOf(settings, players.length, tallies).length;
  const threads = Math.min(settings.concurrency, games);
  const openingFor = openingsInOrder(book, settings.book.order, settings.seed);
  const executor = new ThreadExecutor(threads, {
    kernels: kernelsOf(players, assets),
    players,
    settings,
  });
  try {
    await playRun({ store, ledger, executor, openingFor, signal, onCommit, onWarning });
  } finally {
    await executor.close();
  }
  return buildReport(ledger.run, players, ledger.tallies);
}
