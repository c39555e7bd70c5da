import { ALL_PLAYED, playAllGames } from "./large-database.js";
import { damarena, leastOf, show, type Timing } from "./measure.js";

function timing(command: string): Timing {
  return async () => (await damarena(`${command} --db ${ALL_PLAYED.database}`)).wallSeconds;
}

/** Each whole command, with its start-up. */
export async function explain(): Promise<void> {
  await playAllGames();
  const [explained = NaN, exported = NaN] = await leastOf(
    3,
    timing("explain"),
    timing("export --out played.pdn"),
  );
  show(`explain of ${ALL_PLAYED.games} games`, explained, "s");
  show("  against their export", explained / exported, "times");
}
