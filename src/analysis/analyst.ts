// Any engine, started here and now to search positions outside a game.

import type { Analysis, AnalysisOptions } from "../engines/builtin/builtin-engine.js";
import { startBuiltin } from "../engines/builtin/resources.js";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import type { ExternalEngine, StartOptions } from "../engines/external/external-engine.js";
import { withEngineProcess } from "../engines/external/start.js";
import { EngineFault } from "../engines/fault.js";
import type { Limit } from "../engines/limit.js";
import { loadResources } from "../engines/load-resources.js";
import { Clock } from "../game/clock.js";
import { Watchdog } from "../game/watchdog.js";
import type { Game } from "../rules/game.js";
import { sameMove, type Move } from "../rules/move.js";
import type { Position } from "../rules/position.js";

/** Searches a position as if it began a new game. `depth` is 0 where the engine tells none. */
export type Analyst = (
  game: Game,
  limit: Limit,
  options?: Pick<AnalysisOptions, "onDepth"> & { readonly seed?: number },
) => Promise<Analysis & { readonly ms: number }>;

/** How long another program may take beyond its time, or without any. */
const PATIENCE_MS = 10 * 60_000;

function legalPart(position: Position, [move, ...rest]: readonly Move[]): Move[] {
  const legal = move && position.find(move);
  return legal === undefined ? [] : [legal, ...legalPart(position.play(legal), rest)];
}

function externalAnalyst(engine: ExternalEngine): Analyst {
  return async (game, limit, { seed = 0 } = {}) => {
    const { position } = game;
    if (position.legalMoves().length === 0)
      return { score: 0, depth: 0, nodes: 0, line: [], ms: 0 };
    await engine.newGame?.({ game, colour: position.turn, limit, seed });
    const clock = new Clock(limit);
    const watchdog = new Watchdog();
    const start = performance.now();
    const deadline = start + PATIENCE_MS + (clock.allowedMs < Infinity ? clock.allowedMs : 0);
    const answer = Promise.resolve(engine.think(game, clock.moveLimit));
    const choice = await watchdog.within(answer, deadline).finally(() => watchdog.dismiss());
    const ms = performance.now() - start;
    if (choice === undefined) throw new EngineFault("hang", "it gave no move");
    await engine.endGame?.(null);

    const { move, score = 0, depth = 0, nodes = 0 } = choice;
    const told = engine.lastLine?.().slice(0, 200) ?? [];
    const line = legalPart(
      position,
      told[0] !== undefined && sameMove(told[0], move) ? told : [move],
    );
    if (line.length === 0)
      throw new EngineFault("unreadable-move", `${move.from} to ${move.to} is not legal`);
    return { score, depth, nodes, line, ms };
  };
}

export async function withAnalyst<T>(
  { player, assets }: ResolvedEngine,
  startOptions: StartOptions,
  use: (analyst: Analyst) => Promise<T>,
): Promise<T> {
  const { name, definition } = player;
  if (definition.protocol !== "builtin") {
    return withEngineProcess(name, definition, startOptions, async (engine) => {
      await engine.prepare();
      return use(externalAnalyst(engine));
    });
  }
  const engine = startBuiltin(player, await loadResources([player], assets));
  return use(async (game, limit, { seed = 0, onDepth } = {}) => {
    engine.newGame({ limit: {}, seed });
    const start = performance.now();
    return {
      ...engine.analyse(game, new Clock(limit).moveLimit, { onDepth }),
      ms: performance.now() - start,
    };
  });
}
