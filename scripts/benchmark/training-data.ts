import { rmSync } from "node:fs";
import { join } from "node:path";
import { damarena, FOLDER, OWN, show, type Build, type Measured } from "./measure.js";
import { race } from "./race.js";

/** All are really played, since copies would have no new positions or openings to remember. */
const SELF_PLAY = "selfplay classic --nodes 20 --seed 1 --games";
const FEW_GAMES = 30_000;
const MANY_GAMES = 300_000;

async function exported(flags: string, build?: Build): Promise<Measured<{ positions: number }>> {
  const measured = await damarena<{ positions: number }>(
    `tune positions --out positions ${flags}`,
    build,
  );
  rmSync(join(FOLDER, "positions"));
  return measured;
}

/** Times whole commands. */
export async function positions(baseline?: Build): Promise<void> {
  for (const build of baseline ? [OWN, baseline] : [OWN])
    await damarena(`${SELF_PLAY} ${FEW_GAMES} --db positions-${build.name}.sqlite`, build);
  await race({
    tries: 3,
    async time(build) {
      const run = await exported(`--db positions-${build.name}.sqlite --format npy`, build);
      return run.wallSeconds / run.data.positions;
    },
    showOwn: (seconds) => show(`npy export of ${FEW_GAMES} games`, 1e-6 / seconds, "M positions/s"),
    baseline,
  });

  await damarena(`${SELF_PLAY} ${MANY_GAMES} --db positions-many.sqlite`);
  for (const format of ["npy", "npy --unique --shuffle", "csv"]) {
    const few = await exported(`--db positions-own.sqlite --format ${format}`);
    const many = await exported(`--db positions-many.sqlite --format ${format}`);
    const speed = many.data.positions / many.wallSeconds / 1e6;
    show(`${format} of ${MANY_GAMES} games`, speed, "M positions/s");
    show("  peak memory", many.megabytes, "MB");
    show(`  against that of ${FEW_GAMES} games`, many.megabytes / few.megabytes, "times");
  }
}
