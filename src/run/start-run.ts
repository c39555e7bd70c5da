// Beginning a run. Everything that can be wrong with it is found before anything is stored.

import { resolveEngine, type ResolvedEngine } from "../engines/definitions/resolve.js";
import type { Format } from "../formats/format.js";
import { DEFAULT_TOURNAMENT, formatOf } from "../formats/registry.js";
import { MOST_OPENINGS } from "../openings/book-file.js";
import { findBook, type FoundBook } from "../openings/find-book.js";
import { Ledger } from "../results/ledger.js";
import type { Report } from "../results/report.js";
import { saveAssets } from "../store/assets.js";
import { writePatiently } from "../store/patience.js";
import { seatPlayers } from "../store/players.js";
import { lockRun, type RunLock } from "../store/run-lock.js";
import { insertRun } from "../store/runs.js";
import type { FormatName, PlaySettings, SpsaSettings } from "../store/settings.js";
import { DEFAULT_DATABASE, withStore } from "../store/store.js";
import { contentHash } from "../system/content-hash.js";
import { InputError, quoted } from "../system/errors.js";
import type { ExecutorProvider } from "./executor.js";
import type { RunHooks } from "./hooks.js";
import { preflight } from "./preflight.js";
import { settingsFrom, type RunChoices } from "./run-options.js";
import { playSession } from "./session.js";
import { unusedChoices } from "./unused-choices.js";

export interface RunRequest {
  readonly command: Exclude<Format["command"], "tune spsa">;
  readonly engines: readonly string[];
  readonly choices: RunChoices;
  /** The folders that engine and book paths start from, where a settings file gave them. */
  readonly bases?: { readonly engines?: string; readonly book?: string };
}

function resolveField(format: Format, { engines, bases }: RunRequest): ResolvedEngine[] {
  const { fewest, most, rule } = format.engines;
  if (engines.length < fewest || engines.length > most) {
    throw new InputError(
      `${rule}, but ${engines.length} ${engines.length === 1 ? "was" : "were"} given`,
    );
  }
  const field = engines.map((spec) => resolveEngine(spec, bases?.engines));
  const names = field.map(({ player }) => player.name);
  const shared = names.find((name, seat) => names.indexOf(name) < seat);
  if (shared !== undefined) {
    throw new InputError(
      `two engines are called ${quoted(shared)}; rename one, as in ENGINE:name=other`,
    );
  }
  return format.playsItself ? [...field, ...field] : field;
}

export interface RunPlan {
  readonly kind: FormatName;
  readonly field: readonly Pick<ResolvedEngine, "player" | "assets">[];
  readonly choices: RunChoices;
  readonly book: FoundBook;
  readonly spsa?: SpsaSettings;
}

export function bookFor(
  kind: FormatName,
  { book, variant = "international", bookPlies, encoding }: RunChoices,
  base?: string,
): Promise<FoundBook> {
  return findBook(
    book ?? formatOf({ kind }).defaultBook ?? "default",
    { variant, plies: bookPlies, encoding },
    base,
  );
}

export async function startRun(
  request: RunRequest,
  executor: ExecutorProvider,
  hooks: RunHooks,
): Promise<Report> {
  const { command, choices, bases } = request;
  const kind: FormatName =
    command === "tournament" ? (choices.format ?? DEFAULT_TOURNAMENT) : command;
  const field = resolveField(formatOf({ kind }), request);
  for (const warning of unusedChoices(choices, field)) hooks.onWarning?.(warning);
  return startPlan(
    { kind, field, choices, book: await bookFor(kind, choices, bases?.book) },
    executor,
    hooks,
  );
}

export async function startPlan(
  { kind, field, choices, spsa, ...plan }: RunPlan,
  executor: ExecutorProvider,
  hooks: RunHooks,
): Promise<Report> {
  const chosen = settingsFrom(kind, choices);
  const { name, book, duplicates, cutShort, warning } = plan.book;
  if (warning !== undefined) hooks.onWarning?.(warning);
  if (duplicates > 0) {
    hooks.onWarning?.(
      `${name}: ${duplicates} openings lead to the position of an earlier one, and are left out`,
    );
  }
  if (cutShort) hooks.onWarning?.(`${name}: only the first ${MOST_OPENINGS} openings are used`);

  const hash = contentHash(book.bytes);
  const settings: PlaySettings = {
    ...chosen,
    spsa,
    book: { name, hash, size: book.size, order: choices.order ?? "random" },
  };
  const assets = new Map([...field.flatMap((engine) => [...engine.assets]), [hash, book.bytes]]);

  const players = field.map(({ player }) => player);
  const executorFor = await preflight(executor, { players, settings, assets }, hooks);

  return withStore(choices.db ?? DEFAULT_DATABASE, "create", async (store) => {
    let lock: RunLock | undefined;
    try {
      // The lock is taken before the commit, so that nobody sees the run without it.
      const begin = (): Ledger => {
        const run = insertRun(store, {
          settings,
          name: choices.name ?? null,
          note: choices.note ?? null,
        });
        lock = lockRun(store, run.id);
        saveAssets(store, assets);
        return new Ledger(store, run, seatPlayers(store, run.id, players));
      };
      const ledger =
        hooks.waitsForLock === true
          ? await writePatiently(store, begin, hooks)
          : store.write(begin);
      return await playSession(store, ledger, { book, assets, executorFor }, hooks);
    } finally {
      lock?.release();
    }
  });
}
