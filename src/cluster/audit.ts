// Checks a worker's game against the rules and the schedule before it is stored.

import { REASONS, type Ending } from "../game/ending.js";
import { gameFingerprint, type GameRecord } from "../game/record.js";
import { identityWith, inSeat, openedGame, type ScheduledGame } from "../game/scheduled-game.js";
import { countSearches } from "../game/searches.js";
import { makeSetUp } from "../notation/fen.js";
import { makeLineText, makeMoveText, parseMoveText, playShortMove } from "../notation/move-text.js";
import { byColour, opposite } from "../rules/colour.js";
import { outcomeOn, type Game } from "../rules/game.js";
import { rulesKernel } from "../rules/kernel-file.js";
import { Kernel } from "../rules/kernel.js";
import { positionOn } from "../rules/position.js";
import type { Assignment } from "../run/executor.js";
import { InputError } from "../system/errors.js";
import type { ReturnedGame } from "./messages.js";

let judge: Kernel | undefined;

/**
 * Replays the moves. Returns how the game has ended by the rules after the last move, or `null` if
 * it has not ended.
 */
function replay(opened: Game, texts: readonly string[]): Ending | null {
  const kernel = (judge ??= new Kernel(rulesKernel()));
  const { variant } = opened.start;
  let { turn } = opened.position;
  kernel.load(opened.start);
  for (const move of opened.moves) kernel.play(move);

  for (const text of texts) {
    if (outcomeOn(kernel, variant, turn, opened.repetitionAlwaysDraws) !== null)
      throw new InputError(`${text} comes after the end`);
    let strict = playShortMove(kernel, text);
    if (strict === undefined) {
      const position = positionOn(kernel, variant, turn);
      const move = parseMoveText(position, text);
      strict = makeMoveText(position, move);
      // `playShortMove` plays every legal move that is not a capture. If the slower parser has
      // accepted such a move here, then the earlier moves of the game make it illegal.
      if (move.captures.length === 0) throw new InputError(`${text} is not legal`);
      kernel.play(move);
    }
    if (strict !== text) throw new InputError(`${strict} is badly written`);
    turn = opposite(turn);
  }
  return outcomeOn(kernel, variant, turn, opened.repetitionAlwaysDraws);
}

/** Returns the record of a worker's game. Throws unless it is the scheduled game, legal, and correctly scored. */
export function audited(
  { settings, players }: Pick<Assignment, "settings" | "players">,
  scheduled: ScheduledGame,
  returned: ReturnedGame,
): GameRecord {
  const opened = openedGame(settings, scheduled);
  const opening = makeLineText(opened.start, opened.moves);
  const moves = returned.moves.split(" ").filter(Boolean);
  if (opening.some((text, ply) => moves[ply] !== text))
    throw new InputError("it does not begin with its opening");
  const engineMoves = moves.slice(opening.length);
  const searches = Buffer.from(returned.searches, "base64");
  if (countSearches(searches) !== engineMoves.length)
    throw new InputError("its searches do not fit its moves");

  const { winner, reason, detail } = returned;
  const outcome = replay(opened, engineMoves);
  const byRule = REASONS[reason].termination === "normal" && reason !== "resigned";
  if (outcome === null ? byRule : outcome.winner !== winner || outcome.reason !== reason) {
    throw new InputError("its result is not what its moves give");
  }

  const identities = byColour((colour) =>
    identityWith(inSeat(players, scheduled.seats[colour]), scheduled.options?.[colour]),
  );
  return {
    fen: makeSetUp(opened.start),
    moves: moves.join(" "),
    plies: moves.length,
    openingPlies: opening.length,
    ending: { winner, reason, detail },
    searches,
    fingerprint: gameFingerprint(identities, opened.position, engineMoves),
    date: new Date().toISOString(),
  };
}
