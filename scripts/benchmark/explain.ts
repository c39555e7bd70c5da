import { ALL_PLAYED, playAllGames } from "./large-database.js";
import { damarena, leastOf, show, type Timing } from "./measure.js";

function timing(command: string): Timing {
  return async () => (await damarena(`${command} --db ${ALL_PLAYED.database}`)).wallSeconds;
}

/** Each whole command, with its start-up. The run is named, since `finding` adds small ones. */
export async function explain(): Promise<void> {
  await playAllGames();
  const [explained = NaN, exported = NaN] = await leastOf(
    3,
    timing("explain 1"),
    timing("export 1 --out played.pdn --force"),
  );
  show(`explain of ${ALL_PLAYED.games} games`, explained, "s");
  show("  against their export", explained / exported, "times");
}
