// A lab's own threads, shared between the tests that it plays at once.

import { hostname } from "node:os";
import { GameRate } from "../cluster/game-rate.js";
import { MachineShare } from "../cluster/machine-share.js";
import { measureTimeFactor, nodesPerSecondAt } from "../cluster/speed.js";
import { anyTimed } from "../engines/player.js";
import type { Executor } from "../run/executor.js";
import { coresOfGame } from "../run/preflight.js";
import { localThreads } from "../run/thread-executor.js";
import type { Workforce } from "./workforce.js";

const READING_MS = 1000;

/** An executor whose every batch first waits for its `cores`. */
function inTurn(
  executor: Executor,
  share: MachineShare,
  { cores, timed }: { readonly cores: number; readonly timed: boolean },
  onPlayed: (games: number) => void,
): Executor {
  const stopped = new AbortController();
  const takeTurn = share.enter(cores, timed, stopped.signal);
  return {
    slots: executor.slots,
    get batchSize(): number {
      return executor.batchSize;
    },
    ready: (onChange) => executor.ready(onChange),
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
    close: () => executor.close(),
  };
}

export async function ownThreads(threads: number): Promise<Workforce> {
  const nodesPerSecond = nodesPerSecondAt(await measureTimeFactor(threads));
  const share = new MachineShare(threads);
  const rate = new GameRate();
  let games = 0;
  const readings = setInterval(() => rate.note(games), READING_MS);
  return {
    remote: false,
    async prepare(run, hooks) {
      const cores = coresOfGame(run.players);
      const timed = anyTimed(run.players, run.settings.limit);
      const settings = { ...run.settings, concurrency: Math.max(1, Math.floor(threads / cores)) };
      const executorFor = await localThreads().prepare({ ...run, settings }, hooks);
      return (assignment) =>
        inTurn(executorFor(assignment), share, { cores, timed }, (played) => (games += played));
    },
    get workers() {
      return [{ name: hostname(), threads, nodesPerSecond, gamesPerSecond: rate.perSecond }];
    },
    trouble: async () => undefined,
    close: () => clearInterval(readings),
  };
}
