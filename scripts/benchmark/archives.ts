import type { Report } from "damarena";
import { playFirstGames, QUICK_MATCH, growDatabase } from "./large-database.js";
import { damarena, show } from "./measure.js";

export async function memory(): Promise<void> {
  const small = await damarena<Report>(`${QUICK_MATCH} --games 10000 --db small.sqlite`);
  show("peak memory of 10,000 games", small.megabytes, "MB");
  show("peak memory of 100,000 games", (await playFirstGames()).megabytes, "MB");
}

export async function archives(): Promise<void> {
  await growDatabase(200_000);
  const exported = await damarena<{ games: number }>("export 1 --db large.sqlite --out all.pdn");
  show(
    `export of ${exported.data.games} games`,
    exported.data.games / exported.wallSeconds,
    "games/s",
  );
  show("  peak memory", exported.megabytes, "MB");
  const imported = await damarena<{ imported: number }>("import all.pdn --db imported.sqlite");
  show(
    `import of ${imported.data.imported} games`,
    imported.data.imported / imported.wallSeconds,
    "games/s",
  );
  show("  peak memory", imported.megabytes, "MB");
}

export async function millionGames(): Promise<void> {
  await growDatabase(1_000_000);
  await damarena(`${QUICK_MATCH} --games 10000 --db few.sqlite`);
  const commands: ((games: number) => string)[] = [
    () => "report 1",
    () => "ratings",
    () => "match classic material --nodes 100 --seed 1",
    (games) => `resume 1 --games ${games + 2}`,
  ];
  for (const command of commands) {
    const few = await damarena(`${command(10_000)} --db few.sqlite`);
    const many = await damarena(`${command(1_000_000)} --db large.sqlite`);
    const [name] = command(0).split(" ");
    show(
      `${name}, a million games stored against 10,000: time`,
      many.wallSeconds / few.wallSeconds,
      "times",
    );
    show("  memory", many.megabytes / few.megabytes, "times");
  }
}
