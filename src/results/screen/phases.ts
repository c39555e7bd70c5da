// Finds where the two games of a pair parted, and in which phases their results came about.

import { byPhase, phaseOf, type Phase } from "../../game/phase.js";
import { GameReplay } from "../../game/replay.js";
import { splitMoves } from "../../notation/move-text.js";
import { pointsOfWhite } from "../../notation/pdn-tags.js";
import type { Colour } from "../../rules/colour.js";
import type { StoredGame } from "../../store/games.js";

/** A score is worth tanh(score / this) of a win. It is a rough fit to the built-in engines' games. */
const SCORE_SCALE = 170;

export interface PairPhases {
  /** `undefined` if both games have the same moves. */
  readonly firstDifference: Phase | undefined;
  /**
   * The first engine's wins minus losses, split by how its prospects changed in each phase. It is
   * `undefined` unless both engines gave scores in both games.
   */
  readonly gains: Record<Phase, number> | undefined;
}

let sharedReplay: GameReplay | undefined;

/** Splits White's result, from -1 to 1, into the changes of the engines' scores in each phase. */
function gainsOfWhite(replay: GameReplay, { result }: StoredGame): PairPhases["gains"] {
  const gains = byPhase(() => 0);
  const prospects = { white: 0, black: 0 };
  const scorers = new Set<Colour>();
  for (let ply = replay.openingPlies; ply < replay.plies; ply++) {
    const score = replay.scoreAt(ply);
    if (Number.isNaN(score)) continue;
    // Each engine's opinion counts for half, so that an optimistic engine gains nothing.
    const mover = replay.mover(ply);
    scorers.add(mover);
    const now = Math.tanh((mover === "white" ? score : -score) / SCORE_SCALE) / 2;
    gains[phaseOf(replay.pieces(ply))] += now - prospects[mover];
    prospects[mover] = now;
  }
  const surprise = pointsOfWhite(result) - 1 - prospects.white - prospects.black;
  gains[phaseOf(replay.pieces(replay.plies - 1))] += surprise;
  // Without one engine's scores, half of every result would be credited to the last phase.
  return scorers.size === 2 ? gains : undefined;
}

/** The first engine has White in `one`, and Black in `other`. */
export function phasesOfPair(one: StoredGame, other: StoredGame): PairPhases {
  const replay = (sharedReplay ??= new GameReplay());
  replay.read(one);
  const asWhite = gainsOfWhite(replay, one);
  const otherMoves = splitMoves(other.moves);
  const ply = splitMoves(one.moves).findIndex((move, index) => move !== otherMoves[index]);
  const parting = ply < 0 ? replay.plies : ply;
  const firstDifference = one.moves === other.moves ? undefined : phaseOf(replay.pieces(parting));

  replay.read(other);
  const asBlack = gainsOfWhite(replay, other);
  return {
    firstDifference,
    gains: asWhite && asBlack && byPhase((phase) => asWhite[phase] - asBlack[phase]),
  };
}
