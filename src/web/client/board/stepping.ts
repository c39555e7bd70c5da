import { useState } from "preact/hooks";
import type { BoardView } from "../../board-view.js";
import { plyAfter, type Step } from "./steps.js";

export interface Stepping {
  /** The ply that the board shows, and the game up to that ply. */
  readonly ply: number;
  readonly view: BoardView;
  /** Whether the board shows the position in which the user is to play. */
  readonly isCurrent: boolean;
  readonly goTo: (ply: number) => void;
  readonly step: (step: Step) => void;
  readonly goToCurrent: () => void;
}

/**
 * Lets the user look at other positions of a game without changing it. `ahead` is the game with more
 * moves, if there are any to step into. A move that arrives does not interrupt a user who looks back.
 */
export function useStepping(current: BoardView, ahead: BoardView = current): Stepping {
  const [chosen, setChosen] = useState<number | undefined>(undefined);
  const [currentPly, last] = [current.moves.length, ahead.moves.length];
  const plyOf = (choice: number | undefined): number => Math.min(choice ?? currentPly, last);
  const choiceOf = (ply: number): number | undefined => (ply === currentPly ? undefined : ply);
  const ply = plyOf(chosen);
  const isCurrent = ply === currentPly;
  const [fens, moves] = [ahead.fens.slice(0, ply + 1), ahead.moves.slice(0, ply)];
  return {
    ply,
    view: isCurrent ? current : { fens, moves, legal: [], outcome: null },
    isCurrent,
    goTo: (to) => setChosen(choiceOf(to)),
    step: (step) => setChosen((before) => choiceOf(plyAfter(step, plyOf(before), last))),
    goToCurrent: () => setChosen(undefined),
  };
}
