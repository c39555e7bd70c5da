// Writes a static website with a run, with the engine's pages, or with both. Of a run, the site
// contains only public fields.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { playersNamed } from "../../archive/game-filter.js";
import { exportGames, type ExportOptions } from "../../export/export-games.js";
import type { ChosenRun } from "../../store/finding/chosen-runs.js";
import { placesOf } from "../../store/finding/found-games.js";
import { findGame } from "../../store/games.js";
import { findRun, type Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { removeScratch, renamePath } from "../../system/busy-files.js";
import { contentHash } from "../../system/content-hash.js";
import { draftOf, removeStaleDrafts } from "../../system/drafts.js";
import { causeOf, RunError } from "../../system/errors.js";
import { checkedOutput, writeText, type Output } from "../../system/output-file.js";
import { explanationView } from "../explanation-view.js";
import { lineOf, roundFinder } from "../game-views.js";
import { publishedKind, publishedPage, type PublishedEvent } from "../page.js";
import type { PlayOptions } from "../play-files.js";
import { PublicStore } from "../public/store.js";
import { gameView } from "../replay/game-view.js";
import { runView } from "../run-view.js";
import {
  fileOfGame,
  GAME_EVENT,
  GAMES_FOLDER,
  INDEX_FILE,
  PDN_FILE,
  type ListedGame,
} from "./files.js";
import { SERVICE_WORKER_FILE } from "./offline-plan.js";
import { packGame } from "./packed-game.js";
import { playFolder, serviceWorker, type PlayFolder } from "./play-folder.js";
import { checkFolder, removeEvent, removeOtherEngines, removeOtherGames } from "./site-folder.js";

export interface PublishOptions extends Pick<ExportOptions, "event" | "site"> {
  /** Whether to write even if the folder contains unrelated files. */
  readonly force: boolean;
  /** If given, the site also has the engine and its pages. */
  readonly play?: Omit<PlayOptions, "signal">;
  readonly signal?: AbortSignal;
  readonly onProgress: (games: number) => void;
}

export interface StoredRun {
  readonly database: Store;
  readonly run: Run;
}

function writing<T>(folder: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new RunError(`${folder}: not written: ${causeOf(error)}`);
  }
}

/** Writes atomically but without fsync, which would take longer than all the other work. */
function writeQuickly(file: string, contents: string | Uint8Array): void {
  try {
    writeFileSync(draftOf(file), contents);
    renamePath(draftOf(file), file);
  } catch (error) {
    removeScratch(draftOf(file));
    throw error;
  }
}

/** Writes the games and the PDN, and returns what the index page shows. */
async function writeEvent(
  { database, run: { id } }: StoredRun,
  folder: string,
  pdn: Output,
  { signal, onProgress, event, site }: PublishOptions,
): Promise<PublishedEvent> {
  const tags = { event, site };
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
    writing(folder, () => writeQuickly(join(folder, fileOfGame(game)), script));
    listed.push({ ...lineOf(game, names, roundOf), reason: game.reason });
    onProgress(listed.length);
    await setImmediate();
    signal?.throwIfAborted();
  }

  // A run that is being played may have more games by now than the list has.
  const chosen: ChosenRun = {
    ...run,
    only: listed.map(({ pairing, number }) => ({ pairing, number })),
  };
  const { pieces } = exportGames(store, [chosen], { ...tags, scores: true, clocks: true });
  await writeText(pdn, pieces, signal);
  const explanation = await explanationView(store, run);
  return { name: event ?? run.name, view: { ...view, explanation }, games: listed };
}

function writePlayFolder(folder: string, { name, files }: PlayFolder): void {
  for (const [path, contents] of files) {
    const file = join(folder, name, path);
    mkdirSync(dirname(file), { recursive: true });
    removeStaleDrafts(dirname(file));
    writeQuickly(file, contents);
  }
}

/**
 * Publishes a run, the engine's pages, or both, and returns the number of games. The index page is
 * written last, and old files are removed after that, so that no page links to a missing file.
 */
export async function publishSite(
  folder: string,
  stored: StoredRun | undefined,
  options: PublishOptions,
): Promise<number> {
  const { force, signal } = options;
  checkFolder(folder, stored?.run, force);
  const output = (name: string): Output =>
    checkedOutput({ file: join(folder, name), force: true, inputs: [options.play?.problems] });
  const index = output(INDEX_FILE);
  const hadEvent = publishedKind(index.file) === "event";
  const pdn = stored !== undefined || hadEvent ? output(PDN_FILE) : undefined;

  const play = options.play && (await playFolder({ ...options.play, signal }));
  const event = stored && pdn && (await writeEvent(stored, folder, pdn, options));
  const games = event?.games.map(fileOfGame) ?? [];
  const edition = contentHash(`${play?.name} ${event && Date.now()}`).slice(0, 16);
  if (play !== undefined) {
    writing(folder, () => writePlayFolder(folder, play));
    await writeText(output(SERVICE_WORKER_FILE), [serviceWorker(play, edition, games)], signal);
  }
  await writeText(index, [publishedPage({ edition, event, playFolder: play?.name })]);

  writing(folder, () => {
    if (event !== undefined) removeOtherGames(folder, games);
    else if (hadEvent) removeEvent(folder);
    removeOtherEngines(folder, play?.name);
  });
  return games.length;
}
