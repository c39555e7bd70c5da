import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { damarena, FOLDER, show } from "./measure.js";
import { stockUp } from "./stock.js";

const EPOCHS = 2;

export async function fitting(): Promise<void> {
  await stockUp(1_000_000);
  writeFileSync(join(FOLDER, "blank.toml"), '[options]\nevaluation = "pattern"\n');
  const { data, megabytes } = await damarena<{ positions: number; seconds: number }>(
    `tune texel blank.toml --runs 1 --epochs ${EPOCHS} --out fitted --db stock.sqlite`,
  );
  show(
    `fitting pattern to ${data.positions} positions`,
    (EPOCHS * data.positions) / data.seconds / 1e6,
    "M positions/s",
  );
  show("  peak memory", megabytes, "MB");
}
