import { median } from "simple-statistics";
import { ThreadedEngine } from "../engines/builtin/threaded.js";
import { shippedEngine } from "../engines/definitions/resolve.js";
import { loadResources } from "../engines/load-resources.js";
import { Game } from "../rules/game.js";

/** A machine on which `classic` has this speed from the start position plays the clocks as they are given. */
const REFERENCE_NODES_PER_MS = 10_000;

const NODES = 500_000;
const SEARCHES = 5;

/** How many times as long as the reference this machine needs, with all these threads busy. */
export async function measureTimeFactor(threads: number): Promise<number> {
  const { player, assets } = shippedEngine("classic");
  const resources = await loadResources([player], assets);
  const engines = Array.from({ length: threads }, () => new ThreadedEngine(player, resources));
  const timeOf = async (engine: ThreadedEngine): Promise<number> => {
    const game = new Game();
    await engine.newGame({ game, colour: "white", limit: { moveMs: 1 }, seed: 0 });
    const start = performance.now();
    await engine.think(game, { nodes: NODES });
    return performance.now() - start;
  };
  try {
    const times: number[] = [];
    for (let search = 0; search < SEARCHES; search++)
      times.push(...(await Promise.all(engines.map(timeOf))));
    return Number((median(times) / (NODES / REFERENCE_NODES_PER_MS)).toPrecision(3));
  } finally {
    await Promise.all(engines.map((engine) => engine.close()));
  }
}

/** The speed of `classic` on a machine with that factor. */
export function nodesPerSecondAt(timeFactor: number): number {
  return (1000 * REFERENCE_NODES_PER_MS) / timeFactor;
}
