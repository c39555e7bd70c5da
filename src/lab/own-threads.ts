// A lab's own threads, shared between the tests that it plays at once.

import { hostname } from "node:os";
import { GameRate } from "../cluster/game-rate.js";
import { MachineShare } from "../cluster/machine-share.js";
import { measureTimeFactor, nodesPerSecondAt } from "../cluster/speed.js";
import type { GameNeeds } from "../engines/game-needs.js";
import { anyTimed } from "../engines/player.js";
import type { Executor } from "../run/executor.js";
import { readyToPlay } from "../run/preflight.js";
import { threadsFor } from "../run/thread-executor.js";
import type { LabExecutor } from "./executor.js";

const READING_MS = 1000;

/**
 * Wraps an executor so that it shares the machine with other tests. It waits for free network ports
 * at the start, and for free cores before each batch.
 */
function sharingMachine(
  executor: Executor,
  share: MachineShare,
  { cores, ports, timed }: GameNeeds & { readonly timed: boolean },
  onPlayed: (games: number) => void,
): Executor {
  const stopped = new AbortController();
  const closed = new AbortController();
  const takeTurn = share.enter(cores, timed, stopped.signal);
  return {
    slots: executor.slots,
    get batchSize(): number {
      return executor.batchSize;
    },
    async ready(onChange) {
      await executor.ready(onChange);
      await share.reservePorts(ports, stopped.signal, closed.signal);
    },
    async play(games) {
      const result = await takeTurn(() => executor.play(games));
      onPlayed(result?.played.length ?? 0);
      return result ?? { played: [] };
    },
    liveGames: executor.liveGames?.bind(executor),
    stop() {
      stopped.abort();
      executor.stop();
    },
    close: () => executor.close().finally(() => closed.abort()),
  };
}

export async function ownThreads(threads: number): Promise<LabExecutor> {
  const nodesPerSecond = nodesPerSecondAt(await measureTimeFactor(threads));
  const share = new MachineShare(threads);
  const rate = new GameRate();
  let games = 0;
  const readings = setInterval(() => rate.note(games), READING_MS);
  return {
    remote: false,
    async prepare(run, hooks) {
      const { players, assets } = run;
      const settings = { ...run.settings, concurrency: threads, concurrencyGiven: false };
      const ready = await readyToPlay(players, settings, { assets, cores: threads }, hooks);
      const needs = { ...ready.needs, timed: anyTimed(players, settings.limit) };
      return {
        executorFor: () =>
          sharingMachine(threadsFor(run, ready), share, needs, (played) => (games += played)),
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
