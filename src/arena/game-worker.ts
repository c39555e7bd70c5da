// What each thread of the pool runs: whole games, with their engines and clocks, so that a busy
// main thread never costs an engine time.

import { messageOf, shortageOf } from "../input/errors.js";
import { pinThisThread } from "../pool/affinity.js";
import { workerStart } from "../pool/worker-start.js";
import { adoptRulesKernel } from "../rules/kernel-file.js";
import type { BatchResult, PlayedGame } from "./executor.js";
import type { ScheduledGame } from "./schedule.js";
import { Board } from "./board.js";
import type { GameWorkerSetup } from "./thread-executor.js";

const { setup, stop, number } = workerStart<GameWorkerSetup>();
adoptRulesKernel(setup.rules);
const core = setup.cores?.[number % setup.cores.length];
if (core !== undefined) pinThisThread(core);

const board = new Board(setup, number, () => stop.raised);
void stop.whenRaised().then(() => board.clear());

export default async function playBatch(games: readonly ScheduledGame[]): Promise<BatchResult> {
  const played: PlayedGame[] = [];
  try {
    for (const game of games) {
      const record = await board.play(game);
      if (record === undefined) break;
      played.push({ pairing: game.pairing, number: game.number, seats: game.seats, record });
    }
    return { played };
  } catch (error) {
    return { played, failure: shortageOf(error) ?? messageOf(error) };
  }
}
