// What each thread of the pool runs: whole games, with their engines and clocks, so that a busy
// main thread never costs an engine time.

import type { Engine } from "../engines/engine.js";
import { startBuiltin } from "../engines/start.js";
import { playGame, type Side } from "../game/referee.js";
import { messageOf } from "../input/errors.js";
import { parseOpening } from "../openings/opening.js";
import { workerStart } from "../pool/worker-start.js";
import { byColour } from "../rules/colour.js";
import { adoptRulesKernel } from "../rules/kernel-file.js";
import type { BatchResult, PlayedGame } from "./executor.js";
import { inSeat, type ScheduledGame } from "./schedule.js";
import type { GameWorkerSetup } from "./thread-executor.js";

/** Engines stay alive between games, but a large field cannot all hold hash tables at once. */
const MOST_ENGINES = 8;

const { setup, stop } = workerStart<GameWorkerSetup>();
const { settings } = setup;
const stopRequested = (): boolean => stop.raised;
adoptRulesKernel(setup.rules);

/** By seat, the least recently used first. */
const engines = new Map<number, Engine>();

function sideIn(seat: number): Side {
  const player = inSeat(setup.players, seat);
  const engine = engines.get(seat) ?? startBuiltin(player, setup.kernels, stopRequested);
  engines.delete(seat);
  engines.set(seat, engine);
  for (const idle of [...engines.keys()].slice(0, -MOST_ENGINES)) engines.delete(idle);
  return { engine, identity: player.identity, limit: player.definition.limit ?? settings.limit };
}

export default async function playBatch(games: readonly ScheduledGame[]): Promise<BatchResult> {
  const played: PlayedGame[] = [];
  try {
    for (const { pairing, number, seats, opening, seed } of games) {
      const record = await playGame({
        game: parseOpening(opening, settings.variant),
        sides: byColour((colour) => sideIn(seats[colour])),
        seed,
        conditions: settings,
        stopRequested,
      });
      if (record === undefined) break;
      played.push({ pairing, number, seats, record });
    }
    return { played };
  } catch (error) {
    return { played, failure: `a game could not be played: ${messageOf(error)}` };
  }
}
