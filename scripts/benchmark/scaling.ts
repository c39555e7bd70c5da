// Whether the cost of a job grows with the job, and no faster.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runTournament } from "../../src/index.js";
import { fixedRandom } from "../../src/stats/fixed-random.js";
import { damarena, FOLDER, leastOf, show, type Timing } from "./measure.js";

/** Ten games for each player, half of them drawn, against any of the next `reach` players. */
function archive(players: number, reach: number): string {
  const random = fixedRandom();
  return Array.from({ length: 10 * players }, (_, game) => {
    const white = game % players;
    const black = (white + 1 + Math.floor(random() * reach)) % players;
    const result = ["2-0", "1-1", "1-1", "0-2"][Math.floor(4 * random())];
    const tags = `[Round "${game}"]\n[White "P${white}"]\n[Black "P${black}"]\n[Result "${result}"]`;
    return `${tags}\n\n1. 32-28 18-23 ${result}\n\n`;
  }).join("");
}

export async function ratings(): Promise<void> {
  for (const opponents of ["anyone", "neighbours"]) {
    const sizes = [300, 3000];
    for (const players of sizes) {
      const text = archive(players, opponents === "anyone" ? players - 1 : 5);
      writeFileSync(join(FOLDER, "players.pdn"), text);
      await damarena(`import players.pdn --db ${opponents}-${players}.sqlite`);
    }
    const [few = 0, many = 0] = await leastOf(
      3,
      ...sizes.map(
        (players) => async () =>
          (await damarena(`ratings --db ${opponents}-${players}.sqlite`)).cpuSeconds,
      ),
    );
    show(`ratings of 3,000 players who meet ${opponents}`, many, "s of CPU");
    show("  against a tenth of the players and games", many / few, "times");
  }
}

export async function field(): Promise<void> {
  let runs = 0;
  const cpuOf = (engines: number, pairs: number) => async (): Promise<number> => {
    const names = Array.from({ length: engines }, (_, seat) => `random:name=r${seat}`).join(" ");
    const flags = `--pairs ${pairs} --max-moves 10 --book ballot --seed 1`;
    return (await damarena(`tournament ${names} ${flags} --db field-${runs++}.sqlite`)).cpuSeconds;
  };
  const [two = 0, hundred = 0] = await leastOf(3, cpuOf(2, 4950), cpuOf(100, 1));
  show("a round robin of 100 engines", hundred, "s of CPU");
  show("  against the same 9,900 games between two", hundred / two, "times");
}

/** Plays a Swiss event into its second round, and returns the timing of its report. */
async function unfinishedSwiss(engines: number): Promise<Timing> {
  const name = `swiss-${engines}.sqlite`;
  const stop = new AbortController();
  await runTournament({
    engines: Array.from({ length: engines }, (_, seat) => `random:name=r${seat}`),
    format: "swiss",
    seed: 1,
    db: join(FOLDER, name),
    signal: stop.signal,
    onProgress: ({ report }) => {
      if (report.games > engines) stop.abort();
    },
  });
  return async () => (await damarena(`report --db ${name}`)).wallSeconds;
}

export async function swiss(): Promise<void> {
  const timings = [await unfinishedSwiss(100), await unfinishedSwiss(1000)];
  const [few = 0, many = 0] = await leastOf(5, ...timings);
  show("report of an unfinished Swiss event of 1,000 engines", many, "s");
  show("  against one of 100", many / few, "times");
}
