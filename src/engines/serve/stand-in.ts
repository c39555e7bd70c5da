import type { Game } from "../../rules/game.js";
import type { Move } from "../../rules/move.js";
import { BuiltinEngine } from "../builtin/builtin-engine.js";
import { shippedEngineFile } from "../definitions/engine-file.js";
import { resolveEngine } from "../definitions/resolve.js";
import { loadResources } from "../load-resources.js";

export const STAND_IN = "classic";
/** The search is short, because it runs on the served engine's clock. */
const LIMIT = { nodes: 50_000 };

/** Chooses a move for a served engine that gives none, in a game that it has not lost. */
export async function standInMove(game: Game): Promise<Move> {
  const { player, assets } = await resolveEngine(shippedEngineFile(STAND_IN));
  const engine = new BuiltinEngine(player, await loadResources([player], assets));
  try {
    engine.newGame({ game, limit: LIMIT, seed: 0 });
    return engine.think(game, LIMIT).move;
  } finally {
    await engine.close();
  }
}
