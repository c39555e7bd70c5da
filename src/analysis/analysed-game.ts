// Finds the position that `analyse` searches, with the moves before it, which the draw rules need.

import { readLine } from "../archive/finding/beginnings.js";
import { parseGameId } from "../game/game-id.js";
import { makeFen } from "../notation/fen.js";
import { parseMoveText, splitMoves } from "../notation/move-text.js";
import { gameFrom } from "../openings/opening.js";
import { Game } from "../rules/game.js";
import type { Variant } from "../rules/variant.js";
import { chosenRuns } from "../store/finding/chosen-runs.js";
import { findGame } from "../store/games.js";
import { DEFAULT_DATABASE, withStore, type Store } from "../store/store.js";
import { at, InputError, quoted } from "../system/errors.js";

export interface GameChoice {
  /** The id of a stored game, which replaces `fen` and `variant`. */
  readonly game?: string;
  readonly db?: string;
  readonly ply?: number;
  readonly fen?: string;
  readonly variant?: Variant;
  readonly moves?: string;
}

/** Returns a setting's name as the user writes it, for messages. */
type NameOf = (key: keyof GameChoice) => string;

const FEN_TAG = /\[\s*FEN\b/i;

function storedGame(store: Store, id: string, ply: number | undefined, nameOf: NameOf): Game {
  const [run] = chosenRuns(store, [id]);
  const place = run?.only?.[0];
  const stored = run && place && findGame(store, { ...place, run: run.id });
  if (stored === undefined)
    throw new InputError(
      `${quoted(id)} is the name of a run; name one game, such as ${run?.id}/0/0`,
    );
  if (ply !== undefined && ply > stored.plies) {
    throw new InputError(`${nameOf("ply")}: game ${id} ends at ply ${stored.plies}`);
  }
  return gameFrom(stored.fen, splitMoves(stored.moves).slice(0, ply), stored.variant);
}

async function gameBeforeMoves(choice: GameChoice, nameOf: NameOf): Promise<Game> {
  const { game: id, db = DEFAULT_DATABASE, ply, fen = null, variant = "international" } = choice;
  if (id === undefined) {
    if (ply !== undefined)
      throw new InputError(`${nameOf("ply")} needs a stored game, such as 1/0/17`);
    return gameFrom(fen, [], variant);
  }
  if (parseGameId(id) === undefined) {
    throw new InputError(
      `${quoted(id)} is not a game's id, such as 1/0/17; give a position with ${nameOf("fen")}, or moves with ${nameOf("moves")}`,
    );
  }
  if (fen !== null) throw new InputError(`give either a stored game or ${nameOf("fen")}`);
  const game = await withStore(db, "read", (store) => storedGame(store, id, ply, nameOf));
  if (choice.variant !== undefined && variant !== game.start.variant)
    throw new InputError(`${nameOf("variant")}: game ${id} is ${game.start.variant} draughts`);
  return game;
}

export async function analysedGame(choice: GameChoice, nameOf: NameOf): Promise<Game> {
  const before = await gameBeforeMoves(choice, nameOf);
  const { moves } = choice;
  if (moves === undefined || moves.trim() === "") return before;
  const isSetUp = choice.game !== undefined || choice.fen !== undefined;
  return at(nameOf("moves"), () => {
    if (isSetUp && FEN_TAG.test(moves))
      throw new InputError("the position is already given, so leave out the FEN tag");
    const { position } = before;
    const line = readLine(moves, position.variant, isSetUp ? makeFen(position) : undefined);
    const game = isSetUp ? before : new Game(line.start);
    for (const move of splitMoves(line.moves)) game.play(parseMoveText(game.position, move));
    return game;
  });
}
