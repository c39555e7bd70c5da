// A lab's own threads, shared between the tests that it plays at once.

import { hostname } from "node:os";
import { GameRate } from "../cluster/game-rate.js";
import { MachineShare } from "../cluster/machine-share.js";
import { measureTimeFactor, nodesPerSecondAt } from "../cluster/speed.js";
import { anyTimed } from "../engines/player.js";
import { readyToPlay } from "../run/preflight.js";
import { threadsFor } from "../run/thread-executor.js";
import type { LabExecutor } from "./executor.js";

const READING_MS = 1000;

export async function ownThreads(threads: number): Promise<LabExecutor> {
  const nodesPerSecond = nodesPerSecondAt(await measureTimeFactor(threads));
  const share = new MachineShare(threads);
  const rate = new GameRate();
  const readings = setInterval(() => rate.note(share.games), READING_MS);
  return {
    remote: false,
    async prepare(run, hooks) {
      const { players, assets } = run;
      const settings = { ...run.settings, concurrency: threads, concurrencyGiven: false };
      const ready = await readyToPlay(players, settings, { assets, cores: threads }, hooks);
      const timed = anyTimed(players, settings.limit);
      return {
        executorFor: () => share.wrap(threadsFor(run, ready), ready.needs, timed),
        concurrency: ready.concurrency,
      };
    },
    get workers() {
      return [{ name: hostname(), threads, nodesPerSecond, gamesPerSecond: rate.perSecond }];
    },
    outage: async () => undefined,
    close: () => clearInterval(readings),
  };
}
