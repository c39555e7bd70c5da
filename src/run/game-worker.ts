// What each thread of the pool runs: whole games, with their engines and clocks, so that a busy
// main thread never costs an engine time.

import { GameRunner } from "../game/game-runner.js";
import type { PlayedGame } from "../game/record.js";
import type { ScheduledGame } from "../game/scheduled-game.js";
import { adoptRulesKernel } from "../rules/kernel-file.js";
import { messageOf, shortageOf } from "../system/errors.js";
import { pinThisThread } from "../system/pool/affinity.js";
import { workerStart } from "../system/pool/worker-start.js";
import type { BatchResult } from "./executor.js";
import type { GameWorkerSetup } from "./thread-executor.js";

const { setup, stop, number } = workerStart<GameWorkerSetup>();
adoptRulesKernel(setup.rules);
const core = setup.cores?.[number % setup.cores.length];
if (core !== undefined) pinThisThread(core);

const runner = new GameRunner(setup, number, () => stop.raised);
void stop.whenRaised().then(() => runner.clear());

export default async function playBatch(games: readonly ScheduledGame[]): Promise<BatchResult> {
  const played: PlayedGame[] = [];
  try {
    for (const game of games) {
      const record = await runner.play(game);
      if (record === undefined) break;
      played.push({ pairing: game.pairing, number: game.number, seats: game.seats, record });
    }
    return { played };
  } catch (error) {
    return { played, failure: shortageOf(error) ?? messageOf(error) };
  }
}
