import type { Report } from "damarena";
import { playFirstGames, QUICK_MATCH, growDatabase } from "./large-database.js";
import { damarena, OWN, show, type Build } from "./measure.js";
import { race } from "./race.js";

/** Enough for the start of a command to be a small part of its time. */
const ARCHIVED_GAMES = 50_000;

export async function memory(): Promise<void> {
  const small = await damarena<Report>(`${QUICK_MATCH} --games 10000 --db small.sqlite`);
  show("peak memory of 10,000 games", small.megabytes, "MB");
  show("peak memory of 100,000 games", (await playFirstGames()).megabytes, "MB");
}

/** Times a whole command, with its start-up. */
function raceArchive(
  what: string,
  commandFor: (build: Build) => string,
  baseline?: Build,
): Promise<void> {
  let megabytes = 0;
  return race({
    tries: 3,
    async time(build) {
      const measured = await damarena(commandFor(build), build);
      if (build === OWN) megabytes = Math.max(megabytes, measured.megabytes);
      return measured.wallSeconds;
    },
    showOwn(seconds) {
      show(`${what} of ${ARCHIVED_GAMES} games`, ARCHIVED_GAMES / seconds, "games/s");
      show("  peak memory", megabytes, "MB");
    },
    baseline,
  });
}

/** Each build plays the seeded games into its own database, since their formats may differ. */
export async function archives(baseline?: Build): Promise<void> {
  const match = `${QUICK_MATCH} --games ${ARCHIVED_GAMES}`;
  for (const build of baseline ? [OWN, baseline] : [OWN])
    await damarena(`${match} --db archive-${build.name}.sqlite`, build);
  let tries = 0;
  await raceArchive(
    "export",
    ({ name }) => `export 1 --db archive-${name}.sqlite --out archive-${tries++}.pdn`,
    baseline,
  );
  await raceArchive(
    "import",
    () => `import archive-0.pdn --db imported-${tries++}.sqlite`,
    baseline,
  );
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
