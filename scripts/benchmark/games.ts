import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Report } from "damarena";
import { stringify } from "smol-toml";
import { unpackSearches } from "../../src/game/searches.js";
import { sumOver } from "../../src/stats/counts.js";
import { openSqlite } from "../../src/store/sqlite.js";
import {
  damarena,
  execute,
  FOLDER,
  leastOf,
  MAIN,
  OWN,
  secondsOf,
  show,
  type Build,
} from "./measure.js";
import { race } from "./race.js";

export async function gamesPerSecond(flags: string, build = OWN): Promise<number> {
  const { data } = await damarena<Report>(`match classic classic:noise=2 --seed 1 ${flags}`, build);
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

export function games(baseline?: Build): Promise<void> {
  return race({
    tries: 3,
    time: async (build) =>
      1 / (await gamesPerSecond(`--nodes 1000 --pairs 500 --db games-${build.name}.sqlite`, build)),
    showOwn: (seconds) => show("stored games at 1,000 nodes", 1 / seconds, "games/s"),
    baseline,
  });
}

/** How much of the machine goes to search. */
export async function efficiency(): Promise<void> {
  const one = await gamesPerSecond("--nodes 10000 --pairs 20 --concurrency 1");
  const two = await gamesPerSecond("--nodes 10000 --pairs 40 --concurrency 2");
  show("two threads at 10,000 nodes", two / one, "times one");
  show("share of all CPU time in search at 10,000 nodes", await searchShare(10_000, 200), "%");
  show("share of all CPU time in search at 1,000 nodes", await searchShare(1000, 1500), "%");
}

const INSTANT_ENGINE = [process.execPath, MAIN, "engine", "serve", "random"];

function hubMatch({ name }: Build): string {
  return `match instant.toml instant.toml:name=other --depth 1 --seed 1 --concurrency 1 --db hub-${name}.sqlite`;
}

/** Subtracting a short run from a long one removes the start-up time. */
async function hubSecondsPerPly(build: Build): Promise<number> {
  const match = hubMatch(build);
  // A first run may fill caches, which would make the short run dearer and the difference too small.
  await damarena(`${match} --pairs 1`, build);
  const short = await damarena<Report>(`${match} --pairs 100`, build);
  const long = await damarena<Report>(`${match} --pairs 400`, build);
  return (long.cpuSeconds - short.cpuSeconds) / (long.data.plies - short.data.plies);
}

async function bareSecondsPerPly(script: string): Promise<number> {
  const args = [script, join(FOLDER, "hub.log"), ...INSTANT_ENGINE];
  return Number((await execute(process.execPath, args)).stdout);
}

/** The baseline is given the same engines, which this checkout serves. */
export async function hub(baseline?: Build): Promise<void> {
  const [command, ...args] = INSTANT_ENGINE;
  writeFileSync(join(FOLDER, "instant.toml"), stringify({ protocol: "hub", command, args }));
  await damarena(`${hubMatch(OWN)} --pairs 400 --log hub.log`);
  const bare = fileURLToPath(new URL("bare-hub.js", import.meta.url));
  await race({
    tries: 2,
    time: hubSecondsPerPly,
    showOwn: (seconds) =>
      show("own CPU time with Hub engines that answer at once", 1e6 * seconds, "µs a ply"),
    baseline,
    peers: [["a bare program that passes the same lines", bare, bareSecondsPerPly]],
  });
}
