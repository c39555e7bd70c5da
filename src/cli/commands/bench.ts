import { bench } from "../../analysis/bench.js";
import { DEFAULT_ENGINE_FILE, withSearcher } from "../../analysis/searcher.js";
import { SEARCH_LIMITS } from "../../engines/limit.js";
import { counted, duration, millions } from "../../results/wording/numbers.js";
import type { Command } from "../command.js";
import { searcherOf } from "../searcher.js";
import { printable } from "../text/line.js";

const DEPTH = 16;

export const command: Command = {
  operands: "[ENGINE]",
  flags: { [`Limit for each of six positions (depth ${DEPTH} by default)`]: SEARCH_LIMITS },
  examples: [
    ["bench", "the speed of neural; the node count changes only when its search does"],
    ["bench classic:hash=1 --nodes 10000000", "the speed with a small hash table"],
  ],
  run: async (call) => {
    const { name, nodes, seconds } = await withSearcher(
      searcherOf(call.operands[0] ?? DEFAULT_ENGINE_FILE, call),
      { depth: DEPTH },
      async (searcher) => ({
        name: searcher.name,
        ...(await bench(searcher.analyst, searcher.limit)),
      }),
    );
    const figures =
      nodes === 0
        ? `${duration(seconds)}, with no nodes reported`
        : `${counted(nodes, "node")} in ${duration(seconds)}, ${millions(nodes / seconds)} nodes/s`;
    return {
      data: { engine: name, nodes: nodes || null, seconds },
      text: `${printable(name)}: ${figures}`,
    };
  },
};
