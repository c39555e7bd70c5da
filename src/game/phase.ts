// The phases of a game, which go by the number of pieces on the board.

export const PHASES = ["opening", "middlegame", "ending"] as const;

export type Phase = (typeof PHASES)[number];

export const MAX_PIECES = { middlegame: 30, ending: 16 } as const;

export function phaseOf(pieces: number): Phase {
  if (pieces <= MAX_PIECES.ending) return "ending";
  return pieces <= MAX_PIECES.middlegame ? "middlegame" : "opening";
}

export function byPhase<T>(valueOf: (phase: Phase) => T): Record<Phase, T> {
  return {
    opening: valueOf("opening"),
    middlegame: valueOf("middlegame"),
    ending: valueOf("ending"),
  };
}
