import { median } from "simple-statistics";
import { ThreadedEngine } from "../engines/builtin/threaded.js";
import { shippedEngine } from "../engines/definitions/resolve.js";
import { loadResources } from "../engines/load-resources.js";
import { Game } from "../rules/game.js";

/**
 * The speed of the `classic` engine in the start position, on the reference machine. Other machines
 * scale their clocks relative to this speed.
 */
const REFERENCE_NODES_PER_MS = 10_000;

const NODES = 500_000;
const SEARCHES = 5;

/** Measures how many times slower than the reference this machine is, with all these threads busy. */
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

export function nodesPerSecondAt(timeFactor: number): number {
  return (1000 * REFERENCE_NODES_PER_MS) / timeFactor;
}
