// Filters and loads games in the browser, for a published static site, which has no server.

import type { ListPlace } from "../../game-views.js";
import { fileOfGame, GAME_EVENT, type ListedGame } from "../../published/files.js";
import { inEdition } from "../../published/offline-plan.js";
import { unpackGame } from "../../published/packed-game.js";
import type { GameView } from "../../replay/game-view.js";
import { filterIn, wordsFor, type Filter, type FilterName } from "../games/filter.js";
import { EDITION } from "../site.js";

type Place = Pick<ListedGame, "pairing" | "number">;

export const LISTED: readonly ListedGame[] = JSON.parse(
  document.querySelector("#games")?.textContent ?? "[]",
);

const BY_PLACE = new Map(LISTED.map((game) => [fileOfGame(game), game]));

/** The filters that the links of a run's page use. Only a server can apply the others. */
const APPLIED = new Set<string>([
  "engine",
  "opponent",
  "colour",
  "outcome",
  "pairOutcome",
  "pairing",
  "reason",
  "forfeits",
] satisfies FilterName[]);

export function appliedFilter(query: URLSearchParams): Filter {
  return Object.fromEntries(Object.entries(filterIn(query)).filter(([name]) => APPLIED.has(name)));
}

/** Returns the label of each filter in use. A pairing is named by its round and its players. */
export function labelsOf(filter: Filter): (readonly [FilterName, string])[] {
  const game = LISTED.find(({ pairing }) => String(pairing) === filter.pairing);
  return wordsFor(filter).map(([name, words]) => {
    if (name !== "pairing" || game === undefined) return [name, words];
    const round = game.round === null ? "" : `round ${game.round}, `;
    return [name, `${round}${game.white} vs ${game.black}`];
  });
}

function outcomeFor(engine: string | undefined, game: ListedGame | undefined): string {
  if (game === undefined || game.result === "*") return "";
  if (game.result === "1-1") return "drawn";
  return (game.result === "2-0") === (game.white === engine) ? "won" : "lost";
}

function passes(game: ListedGame, filter: Filter): boolean {
  const { engine, opponent, colour, outcome, pairOutcome, pairing, reason, forfeits } = filter;
  const [own, other] =
    game.white === engine ? (["white", "black"] as const) : (["black", "white"] as const);
  const partner = BY_PLACE.get(fileOfGame({ ...game, number: game.number ^ 1 }));
  const pair = [outcomeFor(engine, game), outcomeFor(engine, partner)];
  const fits = (wanted: string | undefined, ...found: unknown[]): boolean =>
    wanted === undefined || found.map(String).includes(wanted);
  return (
    fits(engine, game[own]) &&
    fits(opponent, game[other]) &&
    fits(colour, own) &&
    fits(outcome, pair[0]) &&
    fits(pairOutcome, pair.join("-"), pair.toReversed().join("-")) &&
    fits(pairing, game.pairing) &&
    fits(reason, game.reason) &&
    fits(forfeits, game.forfeiter !== null)
  );
}

export function gamesPassing(filter: Filter): ListedGame[] {
  return LISTED.filter((game) => passes(game, filter));
}

export function placeAmong(filter: Filter, place: Place): ListPlace {
  const games = gamesPassing(filter);
  const index = games.findIndex((game) => fileOfGame(game) === fileOfGame(place));
  const [previous = null, next = null] = index < 0 ? [] : [games[index - 1], games[index + 1]];
  return { index: index < 0 ? null : index, count: games.length, after: null, previous, next };
}

function packedGame(place: Place): Promise<string> {
  const src = inEdition(fileOfGame(place), EDITION);
  const script = Object.assign(document.createElement("script"), { src });
  const done = new AbortController();
  return new Promise<string>((resolve, reject) => {
    const take = (event: Event): void => {
      if (event instanceof CustomEvent && document.currentScript === script) resolve(event.detail);
    };
    addEventListener(GAME_EVENT, take, { signal: done.signal });
    script.addEventListener("error", () =>
      reject(
        new Error(`${fileOfGame(place)} cannot be loaded. It is missing, or you are offline.`),
      ),
    );
    document.head.append(script);
  }).finally(() => {
    done.abort();
    script.remove();
  });
}

export async function loadGame(place: Place): Promise<GameView> {
  const bytes = Uint8Array.from(atob(await packedGame(place)), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const game = unpackGame(await new Response(json).json());
  const listed = BY_PLACE.get(fileOfGame(place));
  if (
    (["run", "white", "black", "result", "plies"] as const).some(
      (key) => game[key] !== listed?.[key],
    )
  )
    throw new Error("This site has been published again. Reload the page to see this game.");
  return game;
}
