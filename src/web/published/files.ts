// The files of a published folder, for the command that writes them and the page that reads them.

import type { GameKey } from "../../store/games.js";
import type { GameLine } from "../game-views.js";

export const INDEX_FILE = "index.html";
export const LICENCES_FILE = "LICENSES.txt";
export const PDN_FILE = "games.pdn";
export const GAMES_FOLDER = "games";

/**
 * A page that is opened as a file cannot use `fetch`, but can load a script. Each game's script
 * dispatches this event, with a `PackedGame` as gzipped JSON in base64.
 */
export const GAME_EVENT = "damarena-game";

export function fileOfGame({ pairing, number }: Pick<GameKey, "pairing" | "number">): string {
  return `${GAMES_FOLDER}/${pairing}-${number}.js`;
}

/** A game in the published list. It adds `reason`, because links on a run's page filter by it. */
export interface ListedGame extends GameLine {
  readonly reason: string | null;
}
