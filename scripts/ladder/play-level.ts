// A module engine that plays as a level of the Play page does. Unlike a built-in engine in a match,
// it starts each move with an empty hash table and new noise.

import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { SHIPPED_ENGINES } from "../../src/engines/definitions/engine-file.js";
import { shippedEngine } from "../../src/engines/definitions/resolve.js";
import type { Engine } from "../../src/engines/engine.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { withOptions } from "../../src/engines/player.js";
import { deriveSeed } from "../../src/openings/seeds.js";
import { LEVELS } from "../../src/web/play-levels.js";

export const options = [
  { name: "engine", type: "choice", default: SHIPPED_ENGINES[0], choices: SHIPPED_ENGINES },
  { name: "level", type: "integer", default: 1, min: 1, max: LEVELS.length },
];

export default async function playLevel(chosen: {
  engine: (typeof SHIPPED_ENGINES)[number];
  level: number;
}): Promise<Engine> {
  const { player, assets } = shippedEngine(chosen.engine);
  const level = LEVELS[chosen.level - 1];
  const resources = await loadResources([player], assets);
  const engine = new BuiltinEngine(withOptions(player, level?.options ?? {}), resources);
  let gameSeed = 0;
  return {
    newGame: ({ seed }) => void (gameSeed = seed),
    think(game) {
      engine.newGame({ limit: {}, seed: deriveSeed(gameSeed, game.moves.length) });
      return engine.think(game, level?.limit ?? {});
    },
  };
}
