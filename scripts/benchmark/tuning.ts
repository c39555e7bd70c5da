import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { growDatabase } from "./large-database.js";
import { damarena, FOLDER, show } from "./measure.js";

const EPOCHS = 2;

export async function fitting(): Promise<void> {
  await growDatabase(1_000_000);
  writeFileSync(join(FOLDER, "blank.toml"), '[options]\nevaluation = "pattern"\n');
  const { data, megabytes, wallSeconds } = await damarena<{
    positions: number;
    positionsPerSecond: number;
  }>(`tune texel blank.toml --runs 1 --epochs ${EPOCHS} --out fitted --db large.sqlite`);
  show(
    `fitting pattern to ${data.positions} positions`,
    data.positionsPerSecond / 1e6,
    "M positions/s",
  );
  show(`  reading the games and ${EPOCHS} epochs`, wallSeconds, "s");
  show("  peak memory", megabytes, "MB");
}
