// The entry point of each game thread. The engines and clocks run on this thread, so that a busy
// main thread never costs an engine time.

import { GameRunner } from "../game/game-runner.js";
import type { PlayedGame } from "../game/record.js";
import { adoptRulesKernel } from "../rules/kernel-file.js";
import { messageOf, shortageOf } from "../system/errors.js";
import { pinThisThread } from "../system/pool/affinity.js";
import { workerStart } from "../system/pool/worker-start.js";
import type { BatchResult } from "./executor.js";
import { LiveGameSlots } from "./live/slots.js";
import type { Batch, GameWorkerSetup } from "./thread-executor.js";

const { setup, stop, number } = workerStart<GameWorkerSetup>();
adoptRulesKernel(setup.rules);
const cores = setup.cores?.[number % setup.cores.length];
if (cores !== undefined) pinThisThread(cores);

const liveSlots = new LiveGameSlots(setup.liveSlots.count, setup.liveSlots.memory);
const runner = new GameRunner(setup, number, () => stop.raised);
void stop.whenRaised().then(() => runner.clear());

export default async function playBatch({ games, liveSlot }: Batch): Promise<BatchResult> {
  const played: PlayedGame[] = [];
  const slot = liveSlot === undefined ? undefined : liveSlots.at(liveSlot);
  try {
    for (const game of games) {
      const record = await runner.play(game, slot);
      if (record === undefined) break;
      const { pairing, seats, quick } = game;
      played.push({ pairing, number: game.number, seats, quick, record });
    }
    return { played };
  } catch (error) {
    return { played, failure: shortageOf(error) ?? messageOf(error) };
  }
}
