import { setTimeout as sleep } from "node:timers/promises";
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
  "problems",
];

async function load(site: string, page: string): Promise<string> {
  const response = await fetch(`${site}/api/${page}`);
  if (!response.ok) throw new Error(`${page}: ${await response.text()}`);
  return response.text();
}

/** Asks what the page of the latest run asks, as often as it does. */
async function watch(site: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const { runs }: { runs: { run: number }[] } = JSON.parse(await load(site, "runs"));
    await load(site, `runs/${runs[0]?.run}`);
    for (let look = 0; look < 4; look++) {
      await load(site, `runs/${runs[0]?.run}/live`);
      await sleep(250);
    }
  }
}

export async function web(): Promise<void> {
  await growDatabase(1_000_000);
  const serve = [process.execPath, MAIN, "serve", "--port", "0", "--db", "large.sqlite"];
  await whileRunning(serve, /http:\/\/[\d.:]+/, async (site) => {
    await load(site, "menu");
    for (const page of PAGES)
      show(`web, ${page}`, 1000 * (await secondsOf(() => load(site, page))), "ms");

    const match = "--nodes 1000 --pairs 400 --db large.sqlite";
    let [alone, watched] = [0, 0];
    for (let round = 0; round < 6; round++) {
      alone = Math.max(alone, await gamesPerSecond(match));
      const over = new AbortController();
      const watching = watch(site, over.signal);
      watched = Math.max(watched, await gamesPerSecond(match).finally(() => over.abort()));
      await watching;
    }
    show("a match with its page and live boards open", watched / alone, "times its speed");
  });
}
