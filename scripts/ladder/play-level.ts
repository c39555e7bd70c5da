// A module engine that plays as a level of the Play page does. Unlike a built-in engine in a match,
// it starts each move with an empty hash table and new noise.

import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { shippedEngine } from "../../src/engines/definitions/resolve.js";
import type { Engine, MoveLimit } from "../../src/engines/engine.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { withOptions } from "../../src/engines/player.js";
import { deriveSeed } from "../../src/openings/seeds.js";
import { Game } from "../../src/rules/game.js";
import { Position } from "../../src/rules/position.js";
import { contentHash } from "../../src/system/content-hash.js";
import { LEVELS } from "../../src/web/play-levels.js";

export const RATED_ENGINES = ["neural", "pattern", "classic", "material"] as const;

/** A time limit is measured as nodes at this speed, so that every machine gets the same rating. */
const NODES_PER_MS = 500;
const SIGNATURE_PLIES = 100;
const SIGNATURE_NODES = 5000;

interface Chosen {
  readonly engine: (typeof RATED_ENGINES)[number];
  readonly level: number;
}

export const options = [
  { name: "engine", type: "choice", default: RATED_ENGINES[0], choices: RATED_ENGINES },
  { name: "level", type: "integer", default: 1, min: 1, max: LEVELS.length },
];

export function measuredLimit(level: number): MoveLimit {
  const { limit = {} } = LEVELS[level - 1] ?? {};
  return limit.moveMs === undefined ? limit : { nodes: limit.moveMs * NODES_PER_MS };
}

async function engineAt({ engine, level }: Chosen): Promise<BuiltinEngine> {
  const { player, assets } = shippedEngine(engine);
  const resources = await loadResources([player], assets);
  return new BuiltinEngine(withOptions(player, LEVELS[level - 1]?.options ?? {}), resources);
}

/**
 * Hashes a quick game of the level against itself, with its scores and node counts. Unlike an
 * identity, this stays the same after a change of the kernel that leaves the play alone.
 */
export async function signatureOf(chosen: Chosen): Promise<string> {
  const engine = await engineAt(chosen);
  const limit = measuredLimit(chosen.level);
  const game = new Game(Position.start());
  const choices = [];
  while (game.outcome() === null && choices.length < SIGNATURE_PLIES) {
    engine.newGame({ limit: {}, seed: choices.length });
    const choice = engine.think(game, { ...limit, nodes: SIGNATURE_NODES });
    choices.push(choice);
    game.play(choice.move);
  }
  return contentHash(JSON.stringify([limit, choices])).slice(0, 12);
}

export default async function playLevel(chosen: Chosen): Promise<Engine> {
  const engine = await engineAt(chosen);
  let gameSeed = 0;
  return {
    newGame: ({ seed }) => void (gameSeed = seed),
    think(game) {
      engine.newGame({ limit: {}, seed: deriveSeed(gameSeed, game.moves.length) });
      return engine.think(game, measuredLimit(chosen.level));
    },
  };
}
