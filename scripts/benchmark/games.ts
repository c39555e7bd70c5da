import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import type { Report } from "damarena";
import { damarena, execute, FOLDER, leastOf, MAIN, secondsOf, show } from "./measure.js";

export async function gamesPerSecond(flags: string): Promise<number> {
  const { data } = await damarena<Report>(`match classic classic:noise=2 --seed 1 ${flags}`);
  return data.games / data.seconds;
}

export async function startUp(): Promise<void> {
  const startOf = (...args: string[]): Promise<number> =>
    leastOf(10, () => secondsOf(() => execute(process.execPath, args)));
  const bare = await startOf("-e", "0");
  for (const command of ["--help", "stats --wdl 3,2,1"]) {
    show(
      `damarena ${command}, beyond a bare Node`,
      1000 * ((await startOf(MAIN, ...command.split(" "))) - bare),
      "ms",
    );
  }
}

export async function games(): Promise<void> {
  show("stored games at 1,000 nodes", await gamesPerSecond("--nodes 1000 --pairs 500"), "games/s");
  const one = await gamesPerSecond("--nodes 10000 --pairs 20 --concurrency 1");
  const two = await gamesPerSecond("--nodes 10000 --pairs 40 --concurrency 2");
  show("two threads at 10,000 nodes", two / one, "times one");
}

/** The difference between a short and a long run leaves out the start. */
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
