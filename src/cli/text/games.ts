import type { Exploration, ResultCounts } from "../../analysis/explorer.js";
import type { FoundGame, FoundGames } from "../../archive/finding/game-list.js";
import { REASONS } from "../../game/ending.js";
import { makeGameId } from "../../game/game-id.js";
import { parseFen } from "../../notation/fen.js";
import { counted, percent, whole } from "../../results/wording/numbers.js";
import { boardLines } from "./board.js";
import { csvOf } from "./csv.js";
import { blocks, columns } from "./table.js";

const HEADING = ["Game", "White", "Black", "Result", "Plies", "Ended by"];

function rowOf(game: FoundGame): string[] {
  const { white, black, result, plies, reason, termination } = game;
  const ending = reason === null ? (termination ?? "") : REASONS[reason].words;
  const remark = game.counted ? "" : " (not counted)";
  return [makeGameId(game), white, black, result, plies, ending + remark].map(String);
}

function gameTable(games: readonly FoundGame[]): string[] {
  return games.length === 0 ? [] : columns([HEADING, ...games.map(rowOf)], "llllrl");
}

export function gamesText({ count, games }: FoundGames): string {
  const rest =
    games.length < count ? `, of which ${whole(games.length)} shown; --limit sets how many` : "";
  return blocks(gameTable(games), [`${counted(count, "game")}${rest}.`]);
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

export function explorationText(exploration: Exploration): string {
  const { fen, variant, games, moves, latest } = exploration;
  const row = (name: string, counts: ResultCounts): string[] => {
    const { whiteWins, draws, blackWins } = counts;
    const score = percent(whiteWins + draws / 2, whiteWins + draws + blackWins);
    return [name, ...[counts.games, whiteWins, draws, blackWins].map(whole), score];
  };
  const heading = ["Move", "Games", "White wins", "Draws", "Black wins", "White's score"];
  const table = [heading, ...moves.map((each) => row(each.move, each)), row("All", exploration)];
  const position = parseFen(fen, variant);
  return blocks(
    [
      ...boardLines(position),
      `${position.turn === "white" ? "White" : "Black"} to move, in ${variant}: ${fen}`,
    ],
    games === 0 ? ["No game reaches this position."] : columns(table, "lr"),
    latest.length < games ? [`The latest ${latest.length} of these games:`] : [],
    gameTable(latest),
  );
}
