import { GameReplay } from "../../src/game/replay.js";
import { makeFen } from "../../src/index.js";

const replay = new GameReplay();

/** A position in the packed form that a fit keeps. */
export function packedPosition(position) {
  const words = new Int32Array(6);
  replay.readMoves({ variant: position.variant, fen: makeFen(position), moves: "" });
  replay.copyPacked(0, words, 0);
  return new Uint8Array(words.buffer);
}
