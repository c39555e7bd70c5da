import { setTimeout as sleep } from "node:timers/promises";
import { Worker, type Job } from "bullmq";
import type { Report } from "damarena";
import { Redis } from "ioredis";
import { PREFIX, QueuedRun, queuedRuns } from "../../src/cluster/run-directory.js";
import { freePort } from "../../src/system/network.js";
import { openSqlite } from "../../src/store/sqlite.js";
import { gamesPerSecond } from "./games.js";
import { QUICK_MATCH, LARGE_DATABASE, growDatabase } from "./large-database.js";
import { damarena, MAIN, show, whileRunning } from "./measure.js";

const HOST = "127.0.0.1";
const DELIVERED_GAMES = 60_000;
const SIMULATED_THREADS = 8;

async function withServer(use: (url: string, port: number) => Promise<void>): Promise<void> {
  const port = await freePort(HOST);
  const server = ["redis-server", "--bind", HOST, "--port", String(port), "--save", ""];
  await whileRunning(server, /ready to accept/i, () => use(`redis://${HOST}:${port}`, port));
}

export function worker(): Promise<void> {
  const match = "--nodes 20000 --pairs 100";
  return withServer(async (url) => {
    const local = await gamesPerSecond(match);
    const command = [process.execPath, MAIN, "worker", "--queue", url, "--time-factor", "1"];
    const queued = await whileRunning(command, /waits for runs/, () =>
      gamesPerSecond(`${match} --queue ${url}`),
    );
    show("one worker at 20,000 nodes", queued / local, "times the local pool");
  });
}

/** The games of the large database, by their number, as a worker would send them. */
function recordedGames(): object[] {
  const db = openSqlite(LARGE_DATABASE, { readonly: true });
  const rows = db
    .prepare<[number], { searches: Buffer }>(
      `SELECT moves, searches, reason, iif(result = '1-1', NULL, iif(result = '2-0', 'white', 'black')) AS winner
       FROM games WHERE run = 1 AND number < ? ORDER BY number`,
    )
    .all(DELIVERED_GAMES);
  db.close();
  return rows.map((row) => ({ ...row, searches: row.searches.toString("base64") }));
}

/** A worker that answers at once, until the signal. The time that it claims sets the size of batches. */
async function simulate(
  port: number,
  recorded: readonly object[],
  batchMs: number,
  signal: AbortSignal,
): Promise<void> {
  const redis = new Redis(port, HOST);
  const [id, name] = ["simulated", "simulated"];
  const deliver = ({ data }: Job<{ number: number }[]>): Promise<object> =>
    Promise.resolve({
      id,
      name,
      timeFactor: 1,
      ms: batchMs,
      games: data.map(({ number }) => recorded[number]),
    });
  let taker: Worker | undefined;
  for (let beat = 0; !signal.aborted; beat++) {
    for (const queuedRun of (await queuedRuns(redis)).keys()) {
      taker ??= new Worker(queuedRun, deliver, {
        prefix: PREFIX,
        connection: { host: HOST, port },
        concurrency: SIMULATED_THREADS,
      });
      await new QueuedRun(redis, queuedRun).sendHeartbeat(
        id,
        JSON.stringify({ name, threads: SIMULATED_THREADS, beat }),
      );
    }
    await sleep(100);
  }
  await taker?.close();
  redis.disconnect();
}

export async function coordinator(): Promise<void> {
  await growDatabase(DELIVERED_GAMES);
  const recorded = recordedGames();
  for (const [batches, batchMs] of Object.entries({ "full batches": 1, "single pairs": 60_000 })) {
    await withServer(async (url, port) => {
      const over = new AbortController();
      const simulating = simulate(port, recorded, batchMs, over.signal);
      const { data, cpuSeconds } = await damarena<Report>(
        `${QUICK_MATCH} --games ${DELIVERED_GAMES} --queue ${url} --db queued-${batchMs}.sqlite`,
      ).finally(() => over.abort());
      await simulating;
      show(
        `a coordinator with simulated workers, ${batches}`,
        data.games / data.seconds,
        "games/s",
      );
      show("  its CPU time", (1e6 * cpuSeconds) / data.games, "µs a game");
    });
  }
}
