// Copies the runs of one database into another. Merging the same database again adds nothing.

import { UNKNOWN_PLAYER } from "../notation/pdn-tags.js";
import { InputError } from "../system/errors.js";
import { hasAsset, loadAsset, saveAssets } from "./assets.js";
import { GAME_COLUMNS, insertGame, type StoredGame } from "./games.js";
import { assetsOfRun } from "./housekeeping.js";
import { CURRENT_FINGERPRINT, ImportedGames, isImported } from "./imported.js";
import { mergeJobs } from "./jobs/merge-jobs.js";
import { playersIn, seatPlayers, seatsOf } from "./players.js";
import { mergeReviews } from "./reviews.js";
import { isRunLocked } from "./run-lock.js";
import { allRuns, freeRunName, insertRun, saveProgress, type Run } from "./runs.js";
import { TOTALS_TABLES } from "./schema.js";
import type { Store } from "./store.js";

export interface Merged {
  /**
   * `from` is the run's number in the source database, and `run` is its number in the target. `run`
   * is `null` for an import with no new games.
   */
  readonly from: number;
  readonly run: number | null;
  /** `updated` means that both databases had the run, and the source had more of its games. */
  readonly outcome: "added" | "updated" | "present";
  /** The number of games that were added. */
  readonly games: number;
}

type Copy = StoredGame & { readonly fingerprint: string };

function gamesToCopy(store: Store, run: number): Iterable<Copy> {
  return store
    .sql<Copy>(
      `SELECT ${GAME_COLUMNS}, CAST(${CURRENT_FINGERPRINT} AS TEXT) AS fingerprint FROM games
       WHERE run = ? ORDER BY pairing, number`,
    )
    .iterate(run);
}

/** Counts the games of `run` in the database `one` that `otherRun` in the database `other` lacks. */
function gamesBeyond(one: Store, run: number, other: Store, otherRun: number): number {
  const same = other.sql(
    "SELECT 1 FROM games WHERE fingerprint = ? AND run = ? AND pairing = ? AND number = ?",
  );
  let beyond = 0;
  for (const { fingerprint, pairing, number } of gamesToCopy(one, run)) {
    if (same.get(BigInt(fingerprint), otherRun, pairing, number) === undefined) beyond++;
  }
  return beyond;
}

/** A copy of a run is never `running`, even if the original is. */
function atRest(run: Run): Run {
  return run.status === "running" ? { ...run, status: "interrupted" } : run;
}

function addRun(target: Store, run: Run): Run {
  return insertRun(target, { ...atRest(run), name: run.name && freeRunName(target, run.name) });
}

function mergeImport(target: Store, source: Store, run: Run): Merged {
  const players = playersIn(source, [run.id]);
  const added = new ImportedGames(target);
  const player = (id: number): number => added.player(players.get(id)?.name ?? UNKNOWN_PLAYER);
  let copy: Run | undefined;
  let [games, plies] = [0, 0];
  for (const game of gamesToCopy(source, run.id)) {
    if (isImported(target, BigInt(game.fingerprint))) continue;
    copy ??= addRun(target, run);
    const [white, black] = [player(game.white), player(game.black)];
    added.insert(
      { ...game, run: copy.id, number: games++, white, black },
      BigInt(game.fingerprint),
    );
    plies += game.plies;
  }
  if (copy === undefined) return { from: run.id, run: null, outcome: "present", games };
  added.finish();
  saveProgress(target, { ...copy, games, plies });
  return { from: run.id, run: copy.id, outcome: "added", games };
}

function copyContents(target: Store, into: number, source: Store, run: Run): void {
  const seats = seatsOf(source, run.id);
  const ids = new Map(
    seatPlayers(target, into, seats).map(({ id }, seat) => [seats[seat]?.id, id]),
  );
  for (const hash of assetsOfRun(source, run)) {
    // Skip assets that the target has. Most runs share a book, and decompressing it is slow.
    const bytes = hasAsset(target, hash) ? undefined : loadAsset(source, hash);
    if (bytes !== undefined) saveAssets(target, new Map([[hash, bytes]]));
  }
  for (const table of TOTALS_TABLES) {
    for (const row of source.sql<object>(`SELECT * FROM ${table} WHERE run = ?`).iterate(run.id)) {
      const values = Object.keys(row).map((column) => `:${column}`);
      target.sql(`INSERT INTO ${table} VALUES (${values.join()})`).run({ ...row, run: into });
    }
  }
  for (const game of gamesToCopy(source, run.id)) {
    const players = { white: ids.get(game.white) ?? 0, black: ids.get(game.black) ?? 0 };
    insertGame(target, { ...game, ...players, run: into }, BigInt(game.fingerprint));
  }
}

/** Merges one run. If each database's copy has games that the other lacks, both are kept. */
function mergeRun(target: Store, source: Store, run: Run): Merged {
  const twins = target
    .sql<{ id: number }>("SELECT id FROM runs WHERE uid = ? ORDER BY id")
    .all(run.uid)
    .map(({ id }) => ({ id, lacks: gamesBeyond(source, run.id, target, id) }));
  const whole = twins.find(({ lacks }) => lacks === 0);
  if (whole !== undefined) return { from: run.id, run: whole.id, outcome: "present", games: 0 };

  const behind = twins.find(({ id }) => gamesBeyond(target, id, source, run.id) === 0);
  if (behind === undefined) {
    const { id } = addRun(target, run);
    const games = gamesBeyond(source, run.id, target, id);
    copyContents(target, id, source, run);
    return { from: run.id, run: id, outcome: "added", games };
  }

  if (isRunLocked(target, behind.id)) {
    throw new InputError(
      `run ${behind.id} is being played by another process; stop that one first`,
    );
  }
  for (const table of ["games", "seats", ...TOTALS_TABLES]) {
    target.sql(`DELETE FROM ${table} WHERE run = ?`).run(behind.id);
  }
  copyContents(target, behind.id, source, run);
  saveProgress(target, { ...atRest(run), id: behind.id });
  return { from: run.id, run: behind.id, outcome: "updated", games: behind.lacks };
}

/** Merges all of `source` into `target` in one transaction. `source` is only read. */
export function mergeInto(target: Store, source: Store): Merged[] {
  return source.snapshot(() =>
    target.write(() => {
      const merged = allRuns(source).map((run) =>
        (run.settings.kind === "import" ? mergeImport : mergeRun)(target, source, run),
      );
      const numbers = new Map(merged.map(({ from, run }) => [from, run]));
      mergeJobs(target, source, numbers);
      mergeReviews(target, source, numbers);
      return merged;
    }),
  );
}
