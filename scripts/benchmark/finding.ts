import { statSync } from "node:fs";
import { join } from "node:path";
import type { Exploration, FoundGames } from "damarena";
import { gamesPerSecond } from "./games.js";
import { ALL_PLAYED, playAllGames } from "./large-database.js";
import { damarena, FOLDER, leastOf, show } from "./measure.js";

const { games: GAMES, database: DATABASE } = ALL_PLAYED;
const ENGINE = "--engine classic:noise=9";

/** Each whole command, with its start-up. */
export async function finding(): Promise<void> {
  await playAllGames();
  const megabytes = (file: string): number => statSync(join(FOLDER, file)).size / 1e6;
  show(`a database of ${GAMES} games`, megabytes(DATABASE), "MB");

  const first = await damarena<Exploration>(`explore --db ${DATABASE}`);
  show("building the index of positions", first.wallSeconds, "s");
  show("  CPU time", first.cpuSeconds, "s");
  show("  peak memory", first.megabytes, "MB");
  show("  its size", megabytes(`${DATABASE}-positions.index`), "MB");

  const move = first.data.moves[0]?.move;
  const { data } = await damarena<Exploration>(`explore --moves ${move} --db ${DATABASE}`);
  const filters = [
    `${ENGINE} --opponent classic:noise=10 --outcome lost --colour black`,
    "--min-plies 60 --max-plies 90",
    `--opening ${move}`,
    `--fen ${data.fen}`,
    `--fen ${first.data.fen}`,
  ];
  for (const command of [
    ...filters.map((filter) => `games --limit 50 ${filter}`),
    `games ${ENGINE} --outcome lost`,
    "explore",
    `explore --moves ${move} ${ENGINE} --colour white`,
  ]) {
    let [games, cpuSeconds] = [0, Infinity];
    const [seconds = NaN] = await leastOf(3, async () => {
      const measured = await damarena<FoundGames | Exploration>(`${command} --db ${DATABASE}`);
      games = "count" in measured.data ? measured.data.count : measured.data.games;
      cpuSeconds = Math.min(cpuSeconds, measured.cpuSeconds);
      return measured.wallSeconds;
    });
    show(command.slice(0, 64), seconds, `s, ${cpuSeconds.toFixed(2)} s of CPU, for ${games} games`);
  }

  await damarena(`db backup unindexed.sqlite --db ${DATABASE}`);
  const gameTime = (file: string) => async () =>
    1 / (await gamesPerSecond(`--nodes 1000 --pairs 400 --db ${file}`));
  const [plain = NaN, indexed = NaN] = await leastOf(
    3,
    gameTime("unindexed.sqlite"),
    gameTime(DATABASE),
  );
  show("a match into a database with an index", plain / indexed, "times its speed");
  show("explore after that match", (await damarena(`explore --db ${DATABASE}`)).wallSeconds, "s");
}
