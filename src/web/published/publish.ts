// A run as a folder for any static host. Like a report in a file, it keeps none of its author's folders.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { exportGames, type ExportOptions } from "../../archive/export.js";
import { makeTag } from "../../notation/pdn-writer.js";
import { placesOf } from "../../store/finding/found-games.js";
import { findGame } from "../../store/games.js";
import { findRun, type Run } from "../../store/runs.js";
import { isPlayed } from "../../store/settings.js";
import type { Store } from "../../store/store.js";
import { causeOf, InputError, RunError } from "../../system/errors.js";
import { writeText } from "../../system/output-file.js";
import { isFile } from "../../system/paths.js";
import { explanationView } from "../explanation-view.js";
import { PUBLISHED_MARK, publishedPage } from "../page.js";
import { gameView } from "../replay/game-view.js";
import { pathCutter } from "../report-file.js";
import { runView } from "../run-view.js";
import {
  fileOfGame,
  GAME_EVENT,
  GAMES_FOLDER,
  PDN_FILE,
  type ListedGame,
  type PublishedGame,
} from "./files.js";

const INDEX_FILE = "index.html";
const GAME_FILE = /^\d+-\d+\.js$/;

export interface PublishOptions extends Pick<ExportOptions, "event" | "site"> {
  /** Whether to write into a folder that holds something else. */
  readonly force: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress: (games: number) => void;
}

/** A folder that was published before may be brought up to date, as after each round. */
function checkFolder(folder: string, force: boolean): void {
  if (isFile(folder)) throw new InputError(`${folder} is a file; name a folder`);
  const index = join(folder, INDEX_FILE);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const isOurs = isFile(index)
    ? readFileSync(index, "utf8").includes(PUBLISHED_MARK)
    : names.every((name) => name === GAMES_FOLDER || name.startsWith("."));
  if (!isOurs && !force)
    throw new InputError(
      `${folder} holds other files; --force writes among them, and replaces ${INDEX_FILE}`,
    );
}

function writing<T>(folder: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw new RunError(`${folder}: not written: ${causeOf(error)}`);
  }
}

/** A tag's value is cut as it reads, and not as it is escaped. */
function* withoutPaths(
  pieces: Iterable<Uint8Array>,
  cut: (text: string) => string,
): Generator<string> {
  const cutPart = (part: string, name?: string, value = ""): string =>
    name === undefined ? cut(part) : makeTag([name, cut(value.replace(/\\(.)/g, "$1"))]);
  for (const piece of pieces)
    yield Buffer.from(piece)
      .toString()
      .replace(/^\[(\w+) "(.*)"\]$|\{[^}]*\}/gm, cutPart);
}

/** Returns the number of games. The first page is written last, so that it links to nothing missing. */
export async function publishRun(
  store: Store,
  { id }: Run,
  folder: string,
  { force, signal, onProgress, ...tags }: PublishOptions,
): Promise<number> {
  checkFolder(folder, force);
  const { run, view, places } = store.snapshot(() => {
    const now = findRun(store, id);
    return { run: now, view: runView(store, now, null), places: placesOf(store, id, {}) };
  });
  // An imported game's comments are its author's own words.
  const cutPaths = isPlayed(run.settings) ? pathCutter(view) : String;
  const cut = (text: string): string =>
    text === tags.event || text === tags.site ? text : cutPaths(text);
  const gamesFolder = join(folder, GAMES_FOLDER);
  writing(folder, () => mkdirSync(gamesFolder, { recursive: true }));

  const listed: ListedGame[] = [];
  for (const [pairing, number] of places) {
    const game = findGame(store, { run: id, pairing, number });
    if (game === undefined) continue;
    const {
      fens: [start = ""],
      moves: _moves,
      legal: _legal,
      ...shown
    } = gameView(store, run, game, tags);
    const json = JSON.stringify(
      { ...shown, start } satisfies PublishedGame,
      (_key, value: unknown) => (typeof value === "string" ? cut(value) : value),
    );
    const script = `dispatchEvent(new CustomEvent("${GAME_EVENT}", { detail: JSON.parse(${JSON.stringify(json)}) }));\n`;
    writing(folder, () => writeFileSync(join(folder, fileOfGame(game)), script));
    const { white, black, result, plies, ending, forfeiter } = shown;
    listed.push({
      run: id,
      pairing,
      number,
      white: cut(white),
      black: cut(black),
      result,
      plies,
      ending,
      forfeiter,
      reason: game.reason,
    });
    onProgress(listed.length);
    await setImmediate();
    signal?.throwIfAborted();
  }

  const { pieces } = exportGames(store, [run], { ...tags, scores: true, clocks: true });
  await writeText(join(folder, PDN_FILE), withoutPaths(pieces, cut), signal);
  const explanation = await explanationView(store, run);
  await writeText(join(folder, INDEX_FILE), [publishedPage({ ...view, explanation }, listed)]);

  const kept = new Set(listed.map(fileOfGame));
  for (const name of readdirSync(gamesFolder))
    if (GAME_FILE.test(name) && !kept.has(`${GAMES_FOLDER}/${name}`))
      rmSync(join(gamesFolder, name));
  return listed.length;
}
