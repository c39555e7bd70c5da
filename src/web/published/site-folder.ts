// Guards the folder of a published site: which files may be replaced, and which are left over.

import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "../../store/runs.js";
import { isDraft } from "../../system/drafts.js";
import { InputError } from "../../system/errors.js";
import { isFile, isFolder } from "../../system/paths.js";
import { isPageOf, publishedKind } from "../page.js";
import { GAMES_FOLDER, INDEX_FILE, PDN_FILE } from "./files.js";
import { PLAY_FOLDER_NAME, SERVICE_WORKER_FILE } from "./offline-plan.js";

const GAME_FILE = /^\d+-\d+\.js$/;

function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder) : [];
}

/** Whether a file may be in a new site's folder. An interrupted first attempt leaves some of these. */
function isHarmless(name: string): boolean {
  const isOurs =
    name === GAMES_FOLDER || name === SERVICE_WORKER_FILE || PLAY_FOLDER_NAME.test(name);
  return isOurs || name.startsWith(".") || isDraft(name);
}

/**
 * Throws if the folder has unrelated files. An earlier site of the same run may be overwritten, and
 * so may a site without a run.
 */
export function checkFolder(folder: string, run: Run | undefined, force: boolean): void {
  if (isFile(folder)) throw new InputError(`${folder} is a file; name a folder`);
  const index = join(folder, INDEX_FILE);
  if (force || namesIn(folder).every(isHarmless)) return;
  const earlier = publishedKind(index);
  if (run === undefined) {
    if (earlier === "play") return;
    throw new InputError(
      earlier === "event"
        ? `${folder} holds the site of a run; name that run to keep its games, or add --force to remove them`
        : `${folder} holds other files; --force writes among them, and replaces ${INDEX_FILE}`,
    );
  }
  // A site without a run has no PDN file, so one that is there belongs to the user.
  if (earlier === "play" && !existsSync(join(folder, PDN_FILE))) return;
  if (isPageOf(index, run, "published")) return;
  throw new InputError(
    `${folder} holds other files, or the site of another run; ` +
      `--force writes among them, and replaces ${INDEX_FILE}, ${PDN_FILE} and the games`,
  );
}

/** Removes the scripts of all games but those in `kept`, which has paths from the site's folder. */
export function removeOtherGames(folder: string, kept: readonly string[]): void {
  const listed = new Set(kept);
  for (const name of namesIn(join(folder, GAMES_FOLDER)))
    if (GAME_FILE.test(name) && !listed.has(`${GAMES_FOLDER}/${name}`))
      rmSync(join(folder, GAMES_FOLDER, name));
}

/** Removes what an earlier site had of its run. */
export function removeEvent(folder: string): void {
  removeOtherGames(folder, []);
  rmSync(join(folder, PDN_FILE), { force: true });
  const games = join(folder, GAMES_FOLDER);
  if (isFolder(games) && namesIn(games).length === 0) rmSync(games, { recursive: true });
}

/** Removes the engines of earlier sites. Without `kept`, the service worker goes too. */
export function removeOtherEngines(folder: string, kept: string | undefined): void {
  for (const name of namesIn(folder))
    if (PLAY_FOLDER_NAME.test(name) && name !== kept)
      rmSync(join(folder, name), { recursive: true });
  if (kept === undefined) rmSync(join(folder, SERVICE_WORKER_FILE), { force: true });
}
