import { playGame } from "../../src/game/referee.js";
import { Game, parseFen, parseMoveText } from "../../src/index.js";

export function gameOf(fen, moves = "", variant?) {
  const game = new Game(parseFen(fen, variant));
  for (const text of moves.split(" ").filter(Boolean))
    game.play(parseMoveText(game.position, text));
  return game;
}

/** An engine that plays the first legal move, and says of its nth move whatever `say(n)` gives. */
export function scripted(say = (_move) => ({})) {
  let moves = 0;
  return { think: (game) => ({ move: game.position.legalMoves()[0], ...say(moves++) }) };
}

export function referee({
  white = scripted(),
  black = scripted(),
  limit = {},
  game = new Game(),
  ...rest
}) {
  const { timeMarginMs = 0, stopRequested = () => false, ...rules } = rest;
  return playGame({
    game,
    sides: {
      white: { engine: white, identity: "w", limit },
      black: { engine: black, identity: "b", limit },
    },
    conditions: {
      timeMarginMs,
      hangMs: 60_000,
      adjudication: { resign: null, draw: null, maxMoves: 300, ...rules },
    },
    stopRequested,
  });
}
