// Writes a run as a static website. The site contains only public fields.

import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { playersNamed } from "../../archive/game-filter.js";
import { exportGames, type ExportOptions } from "../../export/export-games.js";
import { placesOf } from "../../store/finding/found-games.js";
import { findGame } from "../../store/games.js";
import { findRun, type Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { removeScratch, renamePath } from "../../system/busy-files.js";
import { draftOf, isDraft, removeStaleDrafts } from "../../system/drafts.js";
import { causeOf, InputError, RunError } from "../../system/errors.js";
import { checkedOutput, writeText } from "../../system/output-file.js";
import { isFile } from "../../system/paths.js";
import { explanationView } from "../explanation-view.js";
import { lineOf, roundFinder } from "../game-views.js";
import { isPageOf, publishedPage } from "../page.js";
import { PublicStore } from "../public/store.js";
import { gameView } from "../replay/game-view.js";
import { runView } from "../run-view.js";
import { fileOfGame, GAME_EVENT, GAMES_FOLDER, PDN_FILE, type ListedGame } from "./files.js";
import { packGame } from "./packed-game.js";

const INDEX_FILE = "index.html";
const GAME_FILE = /^\d+-\d+\.js$/;

export interface PublishOptions extends Pick<ExportOptions, "event" | "site"> {
  /** Whether to write even if the folder contains unrelated files. */
  readonly force: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress: (games: number) => void;
}

/** Throws if the folder has unrelated files. An earlier site of the same run may be overwritten. */
function checkFolder(folder: string, run: Run, force: boolean): void {
  if (isFile(folder)) throw new InputError(`${folder} is a file; name a folder`);
  if (force || isPageOf(join(folder, INDEX_FILE), run, "published")) return;
  // An interrupted first attempt leaves only the games folder, so that is allowed.
  const names = existsSync(folder) ? readdirSync(folder) : [];
  if (names.every((name) => name === GAMES_FOLDER || name.startsWith(".") || isDraft(name))) return;
  throw new InputError(
    `${folder} holds other files, or the site of another run; ` +
      `--force writes among them, and replaces ${INDEX_FILE}, ${PDN_FILE} and the games`,
  );
}

function writing<T>(folder: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new RunError(`${folder}: not written: ${causeOf(error)}`);
  }
}

/** Writes atomically but without fsync, which would take longer than all the other work. */
function writeGame(file: string, script: string): void {
  try {
    writeFileSync(draftOf(file), script);
    renamePath(draftOf(file), file);
  } catch (error) {
    removeScratch(draftOf(file));
    throw error;
  }
}

/**
 * Publishes a run, and returns the number of games. The index page is written last, so that it
 * never links to a missing game.
 */
export async function publishRun(
  database: Store,
  stored: Run,
  folder: string,
  { force, signal, onProgress, ...tags }: PublishOptions,
): Promise<number> {
  checkFolder(folder, stored, force);
  const { id } = stored;
  const pdn = checkedOutput({ file: join(folder, PDN_FILE), force: true });
  const index = checkedOutput({ file: join(folder, INDEX_FILE), force: true });
  const store = new PublicStore(database);
  const { run, view, places } = store.snapshot(() => {
    const now = findRun(store, id);
    return { run: now, view: runView(store, now, null), places: placesOf(store, id, {}) };
  });
  const gamesFolder = join(folder, GAMES_FOLDER);
  writing(folder, () => mkdirSync(gamesFolder, { recursive: true }));
  removeStaleDrafts(gamesFolder);

  const { names } = playersNamed(store, [run], undefined);
  const roundOf = roundFinder(store, run);
  const listed: ListedGame[] = [];
  for (const [pairing, number] of places) {
    const game = findGame(store, { run: id, pairing, number });
    if (game === undefined) continue;
    const shown = gameView(store, run, game, tags);
    const packed = gzipSync(JSON.stringify(packGame(shown))).toString("base64");
    const script = `dispatchEvent(new CustomEvent("${GAME_EVENT}", { detail: "${packed}" }));\n`;
    writing(folder, () => writeGame(join(folder, fileOfGame(game)), script));
    listed.push({ ...lineOf(game, names, roundOf), reason: game.reason });
    onProgress(listed.length);
    await setImmediate();
    signal?.throwIfAborted();
  }

  const { pieces } = exportGames(store, [run], { ...tags, scores: true, clocks: true });
  await writeText(pdn, pieces, signal);
  const explanation = await explanationView(store, run);
  await writeText(index, [publishedPage({ ...view, explanation }, listed, tags.event ?? run.name)]);

  const kept = new Set(listed.map(fileOfGame));
  for (const name of readdirSync(gamesFolder))
    if (GAME_FILE.test(name) && !kept.has(`${GAMES_FOLDER}/${name}`))
      rmSync(join(gamesFolder, name));
  return listed.length;
}
