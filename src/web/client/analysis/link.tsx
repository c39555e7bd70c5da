// Links to the Analysis page. Pages without the rules use this file too, so it must not import them.

import { createContext, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { BoardView } from "../../board-view.js";
import { linkTo } from "../browser.js";

/** Whether this site has the Analysis page. A report and an event without an engine do not. */
export const HasAnalysisPage = createContext(false);

export interface AnalysisTarget {
  readonly variant?: string;
  /** The first position, unless it is the usual one. */
  readonly fen?: string | null;
  /** A whole game with its tags and annotations, in place of `fen`. */
  readonly pdn?: string;
  /** Moves from the first position. The page shows the position after them, unless `ply` is given. */
  readonly moves?: readonly string[];
  /** The variation of `pdn` in which `ply` counts. They are numbered from 1, in written order. */
  readonly line?: number;
  readonly ply?: number;
  readonly flipped?: boolean;
}

export function analysisLink(target: AnalysisTarget): string {
  const { variant, fen, pdn, moves, line, ply, flipped } = target;
  return linkTo(["analysis"], {
    fen,
    moves: moves?.join(" "),
    // A link always names something, because the bare address shows the user's own work.
    variant: pdn === undefined ? (variant ?? "international") : null,
    line: line === 0 ? null : line,
    ply,
    flipped: flipped === true ? 1 : null,
    pdn,
  });
}

/** The first position and the moves of a board. */
export function gameOn({ fens, moves }: BoardView): AnalysisTarget {
  return { fen: fens[0], moves: moves.map(({ text }) => text) };
}

/** The link under a board. It is left out on a site that has no Analysis page. */
export function AnalysisLink(target: AnalysisTarget): VNode | null {
  return useContext(HasAnalysisPage) ? (
    <a class="button" href={analysisLink(target)}>
      Analyse
    </a>
  ) : null;
}
