import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Square } from "../../../rules/squares.js";
import { Diagram, piecesOf, type Lifted } from "./diagram.js";
import { Squares } from "./squares.js";

interface SetupBoardProps {
  /** The position need not be legal. */
  readonly fen: string;
  readonly flipped: boolean;
  readonly onPress: (square: Square) => void;
  /** Lets the user drag pieces. `to` is `undefined` for a light square, or a place outside the board. */
  readonly onDrag?: (from: Square, to: Square | undefined) => void;
}

/** A board on which a person sets up a position. */
export function SetupBoard({ fen, flipped, onPress, onDrag }: SetupBoardProps): VNode {
  const [lifted, setLifted] = useState<Lifted | undefined>(undefined);
  const pieces = piecesOf(fen);
  return (
    <div class="board-area">
      <Diagram fen={fen} flipped={flipped} lifted={lifted}>
        <Squares
          fen={fen}
          flipped={flipped}
          canDrag={(square) => onDrag !== undefined && pieces.has(square)}
          onPress={onPress}
          onLift={setLifted}
          onDrop={(from, to) => (from === to ? onPress(from) : onDrag?.(from, to))}
        />
      </Diagram>
    </div>
  );
}
