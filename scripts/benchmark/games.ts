import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "damarena";
import { stringify } from "smol-toml";
import { unpackSearches } from "../../src/game/searches.js";
import { sumOver } from "../../src/stats/counts.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { damarena, execute, FOLDER, leastOf, MAIN, secondsOf, show } from "./measure.js";

export async function gamesPerSecond(flags: string): Promise<number> {
  const { data } = await damarena<Report>(`match classic classic:noise=2 --seed 1 ${flags}`);
  return data.games / data.seconds;
}

const runNode = (...args: string[]): Promise<number> =>
  secondsOf(() => execute(process.execPath, args));

export async function startUp(): Promise<void> {
  for (const command of ["--help", "stats --wdl 3,2,1"]) {
    const [own = NaN, bare = NaN] = await leastOf(
      20,
      () => runNode(MAIN, ...command.split(" ")),
      () => runNode("-e", "0"),
    );
    show(`damarena ${command}, beyond a bare Node`, 1000 * (own - bare), "ms");
  }
}

/** Played on one thread, so that no move's time includes a wait for a core. */
async function searchShare(nodes: number, pairs: number): Promise<number> {
  const { data, cpuSeconds } = await damarena<Report>(
    `match pattern pattern:noise=2 --seed 1 --concurrency 1 --nodes ${nodes} --pairs ${pairs} --db share-${nodes}.sqlite`,
  );
  const db = openSqlite(join(FOLDER, `share-${nodes}.sqlite`), { readonly: true });
  const packed = db
    .prepare<[number], Buffer>("SELECT searches FROM games WHERE run = ?")
    .pluck()
    .all(data.run);
  db.close();
  const searchMs = sumOver(packed.flatMap(unpackSearches), ({ timeMs }) => timeMs);
  return searchMs / 10 / cpuSeconds;
}

export async function games(): Promise<void> {
  show("stored games at 1,000 nodes", await gamesPerSecond("--nodes 1000 --pairs 500"), "games/s");
  const one = await gamesPerSecond("--nodes 10000 --pairs 20 --concurrency 1");
  const two = await gamesPerSecond("--nodes 10000 --pairs 40 --concurrency 2");
  show("two threads at 10,000 nodes", two / one, "times one");
  show("share of all CPU time in search at 10,000 nodes", await searchShare(10_000, 200), "%");
  show("share of all CPU time in search at 1,000 nodes", await searchShare(1000, 1500), "%");
}

/** Subtracting a short run from a long one removes the start-up time. */
export async function hub(): Promise<void> {
  const definition = {
    protocol: "hub",
    command: process.execPath,
    args: [MAIN, "engine", "serve", "random"],
  };
  writeFileSync(join(FOLDER, "instant.toml"), stringify(definition));
  const match = "match instant.toml instant.toml:name=other --depth 1 --seed 1 --concurrency 1";
  const short = await damarena<Report>(`${match} --pairs 100`);
  const long = await damarena<Report>(`${match} --pairs 400`);
  const perPly = (long.cpuSeconds - short.cpuSeconds) / (long.data.plies - short.data.plies);
  show("own CPU time with Hub engines that answer at once", 1e6 * perPly, "µs a ply");
}
