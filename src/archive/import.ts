// Imports PDN files of any size. A bad game is reported, and the other games are imported.

import type { Variant } from "../rules/variant.js";
import { ImportedGames, isImported } from "../store/imported.js";
import { writeWhenUnlocked, type Waiting } from "../store/lock-wait.js";
import { lockRun, type RunLock } from "../store/run-lock.js";
import { checkName, insertRun, saveProgress, type Run } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";
import { isFile } from "../system/paths.js";
import { archiveEntry, type ArchiveEntry } from "./entry.js";
import { readingsIn, type PdnFault } from "./pdn-file.js";

export interface ImportRequest extends Waiting {
  readonly files: readonly string[];
  /** The variant to assume if a game's tags do not give one. */
  readonly variant: Variant;
  readonly encoding?: string;
  readonly name?: string;
  readonly note?: string;
  /** Keeps duplicates, and numbers each game by its place in the file. It needs a single file. */
  readonly keepsPlaces?: boolean;
  readonly warnsOfSkipped?: boolean;
  readonly onProgress?: (report: ImportReport) => void;
}

export interface ImportReport {
  /** The id of the new run, or `null` if no new game was imported. */
  run: number | null;
  status: "finished" | "interrupted";
  imported: number;
  /** Imported games that have tags or a position, but no move. */
  moveless: number;
  duplicates: number;
  plies: number;
  readonly rejected: PdnFault[];
  /** Imported games with an ambiguous capture. The first matching move was used. */
  readonly doubtful: PdnFault[];
  /** Files that could not be read to their end, or that hold no game. */
  readonly unreadable: string[];
  seconds: number;
}

/** The maximum number of games, and of characters, that one transaction stores. */
const BATCH_GAMES = 4000;
const BATCH_LENGTH = 4_000_000;

class Import {
  readonly report: ImportReport = {
    run: null,
    status: "finished",
    imported: 0,
    moveless: 0,
    duplicates: 0,
    plies: 0,
    rejected: [],
    doubtful: [],
    unreadable: [],
    seconds: 0,
  };
  private readonly startMs = performance.now();
  private batch: ArchiveEntry[] = [];
  private batchLength = 0;
  private run: Run | undefined;
  private lock: RunLock | undefined;

  constructor(
    private readonly store: Store,
    private readonly request: ImportRequest,
  ) {}

  async readAll(): Promise<void> {
    try {
      for (const file of this.request.files) {
        await this.readFile(file).catch((error: unknown) => {
          if (!(error instanceof InputError)) throw error;
          this.report.unreadable.push(error.message);
        });
      }
      if (this.request.signal?.aborted === true) this.report.status = "interrupted";
      await this.commit(this.report.status);
    } finally {
      this.lock?.release();
    }
  }

  private async readFile(file: string): Promise<void> {
    const { signal } = this.request;
    let empty = true;
    for await (const { game, reading } of readingsIn(file, this.request)) {
      if (signal?.aborted === true) return;
      empty = false;
      if (reading.kind === "rejected") {
        this.report.rejected.push({ file, game, ...reading.fault });
        continue;
      }
      const { doubt } = reading.game;
      if (doubt !== undefined) this.report.doubtful.push({ file, game, ...doubt });
      const entry = archiveEntry(reading.game);
      entry.game.number = game - 1;
      const { moves, tags, notes } = entry.game;
      this.batch.push(entry);
      this.batchLength += moves.length + (tags?.length ?? 0) + (notes?.length ?? 0);
      if (this.batch.length === BATCH_GAMES || this.batchLength > BATCH_LENGTH)
        await this.commit("running");
    }
    if (empty) throw new InputError(`${file}: it holds no PDN game`);
  }

  /** The run is created at the first new game, so that importing a file again adds no empty run. */
  private begin(): Run {
    const { files, name = null, note = null } = this.request;
    const run = insertRun(this.store, { settings: { kind: "import", files }, name, note });
    this.lock = lockRun(this.store, run.id);
    this.report.run = run.id;
    return run;
  }

  private insert(games: ImportedGames, entry: ArchiveEntry): void {
    const { store, report } = this;
    const { game, names, fingerprint, plainFingerprint } = entry;
    const { keepsPlaces = false } = this.request;
    const isDuplicate =
      isImported(store, fingerprint) ||
      (plainFingerprint !== undefined && isImported(store, plainFingerprint));
    if (isDuplicate && !keepsPlaces) {
      report.duplicates++;
      return;
    }
    this.run ??= this.begin();
    game.run = this.run.id;
    if (!keepsPlaces) game.number = report.imported;
    game.white = games.player(names.white);
    game.black = games.player(names.black);
    games.insert(game, fingerprint);
    report.imported++;
    report.plies += game.plies;
    if (game.plies === 0) report.moveless++;
  }

  private async commit(status: Run["status"]): Promise<void> {
    const { store, report } = this;
    const insertBatch = (): void => {
      const added = new ImportedGames(store);
      for (const entry of this.batch) this.insert(added, entry);
      added.finish();
      report.seconds = (performance.now() - this.startMs) / 1000;
      const { imported: games, plies, seconds } = report;
      if (this.run !== undefined)
        saveProgress(store, { ...this.run, status, games, plies, seconds });
    };
    await writeWhenUnlocked(store, insertBatch, this.request);
    this.batch = [];
    this.batchLength = 0;
    this.request.onProgress?.(report);
  }
}

export function checkFiles(files: readonly string[]): void {
  const missing = files.find((file) => !isFile(file));
  if (missing !== undefined) throw new InputError(`${missing}: no such file`);
}

export async function importGames(store: Store, request: ImportRequest): Promise<ImportReport> {
  if (request.name !== undefined) checkName(store, request.name);
  const job = new Import(store, request);
  await job.readAll();
  return job.report;
}
