import type { BuiltinEngine } from "../../engines/builtin/builtin-engine.js";
import { setNetwork } from "../../engines/builtin/kernel-weights.js";
import { playAtRandom } from "../../openings/opening.js";
import { COLOURS } from "../../rules/colour.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import type { Variant } from "../../rules/variant.js";
import { checkpoint } from "../../system/event-loop.js";
import type { NetworkMatch } from "./fit-network.js";

/** The match between two candidate networks. It takes a few seconds, and is not stored. */
const RATE_MATCH = { pairs: 600, randomPlies: 8, nodes: 200, maxPlies: 200 };

/** A network wins the match if it leads by more than one standard error. */
export function networkMatch(
  startEngine: () => BuiltinEngine,
  variant: Variant,
  signal: AbortSignal | undefined,
): NetworkMatch {
  const { pairs, randomPlies, nodes, maxPlies } = RATE_MATCH;
  const engineWith = (network: Uint8Array): BuiltinEngine => {
    const engine = startEngine();
    // `newGame` loads the engine's own network, so call it before overwriting that network.
    engine.newGame({ game: new Game(Position.start(variant)), limit: {}, seed: 0 });
    setNetwork(engine.kernel.exports, network);
    return engine;
  };
  return async (network, opponent) => {
    const [first, second] = [engineWith(network), engineWith(opponent)];
    let [lead, variance] = [0, 0];
    for (let seed = 0; seed < pairs; seed++) {
      let net = 0;
      for (const colour of COLOURS) {
        const game = new Game(Position.start(variant));
        playAtRandom(game, randomPlies, seed);
        for (const engine of [first, second]) engine.newGame({ limit: {}, seed });
        while (game.outcome() === null && game.moves.length < maxPlies)
          game.play((game.position.turn === colour ? first : second).think(game, { nodes }).move);
        const winner = game.outcome()?.winner;
        if (winner) net += winner === colour ? 1 : -1;
      }
      lead += net;
      variance += net ** 2;
      await checkpoint(signal);
    }
    return lead > Math.sqrt(variance);
  };
}
