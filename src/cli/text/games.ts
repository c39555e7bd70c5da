import type { FoundGame, FoundGames } from "../../archive/finding/game-list.js";
import type { IndexProgress } from "../../archive/finding/position-index.js";
import { REASONS } from "../../game/ending.js";
import { counted, whole } from "../../results/wording/numbers.js";
import { csvOf } from "./csv.js";
import { blocks, columns } from "./table.js";

const HEADING = ["Run", "Pairing", "Game", "White", "Black", "Result", "Plies", "Ended by"];

function rowOf(game: FoundGame): string[] {
  const { run, pairing, number, white, black, result, plies, reason, termination } = game;
  const ending = reason === null ? (termination ?? "") : REASONS[reason].words;
  const remark = game.counted ? "" : " (not counted)";
  return [run, pairing, number, white, black, result, plies, ending + remark].map(String);
}

export function gamesText({ count, games }: FoundGames): string {
  const rest =
    games.length < count ? `, of which ${whole(games.length)} shown; --limit sets how many` : "";
  return blocks(games.length === 0 ? [] : columns([HEADING, ...games.map(rowOf)], "rrrlllrl"), [
    `${counted(count, "game")}${rest}.`,
  ]);
}

export function gamesCsv({ games }: FoundGames): string {
  return csvOf(games, [
    "run",
    "pairing",
    "number",
    "white",
    "black",
    "result",
    "plies",
    "termination",
    "reason",
    "date",
    "counted",
  ]);
}

export function indexProgressText({ indexed, games }: IndexProgress): string {
  return `Indexing positions: ${whole(indexed)} of ${counted(games, "game")}`;
}
