// Messages to and from an `Engine` in another thread or process. A request has only the new moves,
// so its size does not grow during a game.

import { Game } from "../rules/game.js";
import type { Placement } from "../rules/kernel.js";
import type { Move } from "../rules/move.js";
import { Position } from "../rules/position.js";
import { InputError, messageOf } from "../system/errors.js";
import type { Analysis } from "./builtin/builtin-engine.js";
import type { Choice, Engine, GameSetup, MoveLimit } from "./engine.js";
import type { OptionValues } from "./options.js";

export interface GameUpdate {
  /** The starting position. It is sent only with the first request of a game. */
  readonly start?: Omit<Placement, "kingRuns">;
  readonly moves: readonly Move[];
}

type Search = { readonly update: GameUpdate; readonly limit: MoveLimit };

export type Request =
  | { readonly kind: "configure"; readonly options: OptionValues }
  | ({ readonly kind: "newGame"; readonly update: GameUpdate } & Omit<GameSetup, "game">)
  | ({ readonly kind: "think" } & Search)
  | ({ readonly kind: "analyse"; readonly forced: boolean; readonly lines?: number } & Search);

export type Reply =
  | { readonly kind: "declared"; readonly options: unknown }
  | { readonly kind: "ready" }
  | { readonly kind: "choice"; readonly choice: Choice; readonly line?: readonly Move[] }
  | { readonly kind: "depth" | "analysis"; readonly analysis: Analysis }
  | { readonly kind: "error"; readonly message: string; readonly isBadInput?: boolean };

export class GameSender {
  private game: Game | undefined;
  private plies = 0;

  update(game: Game): GameUpdate {
    const known = this.game === game;
    const moves = game.moves.slice(known ? this.plies : 0);
    this.game = game;
    this.plies = game.moves.length;
    if (known) return { moves };
    const { variant, turn, white, black, kings, counters } = game.start;
    return { start: { variant, turn, white, black, kings, counters }, moves };
  }
}

export class GameReceiver {
  private game = new Game();

  apply({ start, moves }: GameUpdate): Game {
    if (start !== undefined) this.game = new Game(Position.of(start));
    for (const move of moves) this.game.play(move);
    return this.game;
  }
}

export async function playRequest(
  engine: Engine,
  games: GameReceiver,
  request: Extract<Request, { kind: "newGame" | "think" }>,
): Promise<Reply> {
  const game = games.apply(request.update);
  if (request.kind === "think")
    return { kind: "choice", choice: await engine.think(game, request.limit) };
  const { colour, limit, seed } = request;
  await engine.newGame?.({ game, colour, limit, seed });
  return { kind: "ready" };
}

export function errorReply(error: unknown): Reply {
  return { kind: "error", message: messageOf(error), isBadInput: error instanceof InputError };
}
