import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "simple-statistics";
import { gamesPerSecond } from "./games.js";
import { growDatabase } from "./large-database.js";
import { MAIN, secondsOf, show, whileRunning } from "./measure.js";

const PAGES = [
  "runs",
  "runs/1",
  "runs/1/games",
  "runs/1/games?after=0.999000",
  "runs/1/games?result=1-1",
  "runs/1/games?termination=abandoned",
  "runs/1/games/0/999000",
];

/** The difference is smaller than the noise, so the figure is the median of this many ratios. */
const ROUNDS = 15;

async function load(site: string, page: string): Promise<string> {
  const response = await fetch(`${site}/api/${page}`);
  if (!response.ok) throw new Error(`${page}: ${await response.text()}`);
  return response.text();
}

async function latestRun(site: string): Promise<number> {
  const { runs }: { runs: { run: number }[] } = JSON.parse(await load(site, "runs"));
  return runs[0]?.run ?? 0;
}

/** Waits for a run after `last`, and then asks what its page asks, as often as it does. */
async function watch(site: string, last: number, signal: AbortSignal): Promise<void> {
  let run = last;
  while (run === last && !signal.aborted) run = await sleep(100).then(() => latestRun(site));
  const repeat = async (page: string): Promise<void> => {
    while (!signal.aborted) {
      const { repeatMs = 1000 }: { repeatMs?: number } = JSON.parse(await load(site, page));
      await sleep(repeatMs);
    }
  };
  await Promise.all([repeat(`runs/${run}`), repeat(`runs/${run}/live`)]);
}

export async function web(): Promise<void> {
  await growDatabase(1_000_000);
  const serve = [process.execPath, MAIN, "serve", "--port", "0", "--db", "large.sqlite"];
  await whileRunning(serve, /http:\/\/[\d.:]+/, async (site) => {
    await fetch(site);
    for (const page of PAGES)
      show(`web, ${page}`, 1000 * (await secondsOf(() => load(site, page))), "ms");

    const match = "--nodes 1000 --pairs 400 --db large.sqlite";
    const watched = async (): Promise<number> => {
      const over = new AbortController();
      const watching = watch(site, await latestRun(site), over.signal);
      const speed = await gamesPerSecond(match).finally(() => over.abort());
      await watching;
      return speed;
    };
    const ratios: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const [alone, first, second, again] = [
        await gamesPerSecond(match),
        await watched(),
        await watched(),
        await gamesPerSecond(match),
      ];
      ratios.push((first + second) / (alone + again));
    }
    show(
      "a match while its page's requests are answered",
      quantile(ratios, 0.5),
      "times its speed",
    );
    show("  the middle half of the rounds, from", quantile(ratios, 0.25), "times");
    show("  to", quantile(ratios, 0.75), "times");
  });
}
