import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { BoardView } from "../../board-view.js";
import { MoveList } from "./move-list.js";
import { plyAfter, Steps, type Step } from "./steps.js";
import { afterShowing } from "./turns.js";

export interface Stepping {
  /** The ply that the board shows, and the game up to that ply. */
  readonly ply: number;
  readonly view: BoardView;
  /** Whether the board shows the position in which the user is to play. */
  readonly isCurrent: boolean;
  readonly goTo: (ply: number) => void;
  readonly step: (step: Step) => void;
  readonly goToCurrent: () => void;
  /** Plays the moves ahead of the current position, until the user steps. */
  readonly playAhead: () => void;
  /** The moves to list. Moves ahead of the current position are listed only while one of them is shown. */
  readonly listed: BoardView;
}

const NO_GAME: BoardView = { fens: [], moves: [], legal: [], outcome: null };

/**
 * Lets the user look at other positions of a game without changing it. `ahead` is the game with more
 * moves, if there are any to step into. A move that arrives does not interrupt a user who looks back.
 */
export function useStepping(current = NO_GAME, ahead = current): Stepping {
  const [chosen, setChosen] = useState<number | undefined>(undefined);
  const [playing, setPlaying] = useState(false);
  const [currentPly, last] = [current.moves.length, ahead.moves.length];
  const plyOf = (choice: number | undefined): number => Math.min(choice ?? currentPly, last);
  const choiceOf = (ply: number): number | undefined => (ply === currentPly ? undefined : ply);
  const ply = plyOf(chosen);
  const isCurrent = ply === currentPly;
  const choose: typeof setChosen = (choice) => {
    setPlaying(false);
    setChosen(choice);
  };
  useLayoutEffect(() => {
    if (!playing || ply === last) return undefined;
    const left = new AbortController();
    void afterShowing(ahead.moves[ply - 1]).then(() => left.signal.aborted || setChosen(ply + 1));
    return () => left.abort();
  }, [playing, ply]);
  const [fens, moves] = [ahead.fens.slice(0, ply + 1), ahead.moves.slice(0, ply)];
  return {
    ply,
    view: isCurrent ? current : { fens, moves, legal: [], outcome: null },
    isCurrent,
    goTo: (to) => choose(choiceOf(to)),
    step: (step) => choose((before) => choiceOf(plyAfter(step, plyOf(before), last))),
    goToCurrent: () => choose(undefined),
    playAhead: () => {
      setChosen(currentPly + 1);
      setPlaying(true);
    },
    listed: ply > currentPly ? ahead : current,
  };
}

interface SteppedMovesProps {
  readonly stepping: Stepping;
  /** The text of the button that returns to the current position. */
  readonly backText: string;
  readonly onFlip: () => void;
}

/** The step buttons come first, so that they stay in place while the list of moves grows. */
export function SteppedMoves({ stepping, backText, onFlip }: SteppedMovesProps): VNode {
  const { ply, listed, isCurrent, step, goTo, goToCurrent } = stepping;
  return (
    <div class="stepped-moves">
      <Steps onStep={step} onFlip={onFlip} />
      <MoveList view={listed} ply={ply} onPick={goTo} />
      {!isCurrent && (
        <button class="primary" onClick={goToCurrent}>
          {backText}
        </button>
      )}
    </div>
  );
}
