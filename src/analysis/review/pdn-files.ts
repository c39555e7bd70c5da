// PDN files are reviewed in a temporary database, so that they have the same filters, report and
// export as stored games. Each file is one run, and a game's number is its place in the file.

import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkFiles, importGames, type ImportRequest } from "../../archive/import.js";
import { doubtText, faultText, type PdnFault } from "../../archive/pdn-file.js";
import { parseGameId } from "../../game/game-id.js";
import { findRun, runNamed, type Run } from "../../store/runs.js";
import { withStore, type Store } from "../../store/store.js";
import { removeScratch } from "../../system/busy-files.js";
import { InputError, quoted } from "../../system/errors.js";
import { isFile } from "../../system/paths.js";

function looksLikeFile(operand: string): boolean {
  if (/^\d+$/.test(operand) || parseGameId(operand) !== undefined) return false;
  return /\.pdn(\.gz)?$/i.test(operand) || isFile(operand);
}

/** Whether the operands name PDN files rather than runs. A run with the same name is meant first. */
export async function namesFiles(operands: readonly string[], db: string): Promise<boolean> {
  let files = operands.filter(looksLikeFile);
  if (files.length > 0 && existsSync(db)) {
    const isFree = (store: Store, name: string): boolean => runNamed(store, name) === undefined;
    files = await withStore(db, "read", (store) => files.filter((name) => isFree(store, name)));
  }
  const [file] = files;
  const other = operands.find((operand) => !files.includes(operand));
  if (file !== undefined && other !== undefined) {
    throw new InputError(
      `${quoted(file)} is taken for a PDN file and ${quoted(other)} for a run; give either files or runs`,
    );
  }
  return file !== undefined;
}

/**
 * Calls `use` with the games of the files. A bad game is reported and left out. A file that has no
 * good game, or that cannot be read to its end, is an error.
 */
export async function withPdnFiles<T>(
  request: Pick<
    ImportRequest,
    "files" | "variant" | "encoding" | "signal" | "onWarning" | "warnsOfSkipped"
  >,
  use: (store: Store, runs: Run[], rejected: PdnFault[]) => Promise<T>,
): Promise<T> {
  const { files, signal, onWarning } = request;
  checkFiles(files);
  async function importAll(store: Store): Promise<T> {
    const runs: Run[] = [];
    let rejected: PdnFault[] = [];
    for (const file of files) {
      const report = await importGames(store, { ...request, files: [file], keepsPlaces: true });
      signal?.throwIfAborted();
      const [error = report.rejected.slice(0, 1).map(faultText).join()] = report.unreadable;
      if (report.run === null || report.unreadable.length > 0) throw new InputError(error);
      for (const fault of report.rejected) onWarning?.(`${faultText(fault)}; the game is left out`);
      for (const doubt of report.doubtful) onWarning?.(doubtText(doubt));
      runs.push(findRun(store, report.run));
      rejected = rejected.concat(report.rejected);
    }
    return use(store, runs, rejected);
  }

  const folder = mkdtempSync(join(tmpdir(), "damarena-review-"));
  try {
    return await withStore(join(folder, "games.sqlite"), "create", importAll);
  } finally {
    removeScratch(folder);
  }
}
