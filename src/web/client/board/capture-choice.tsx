import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MoveView } from "../../board-view.js";
import { Diagram } from "./diagram.js";

interface CaptureChoiceProps {
  readonly fen: string;
  readonly flipped: boolean;
  readonly rivals: readonly MoveView[];
  readonly onPreview: (move: MoveView) => void;
  readonly onPlay: (text: string) => void;
  readonly onCancel: () => void;
}

/** Lets the user choose between captures. Each capture has its own diagram, because a touch screen has no hover. */
export function CaptureChoice(props: CaptureChoiceProps): VNode {
  const { fen, flipped, rivals, onPreview, onPlay, onCancel } = props;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const byKeyboard = document.querySelector(".by-keyboard :focus") !== null;
    if (byKeyboard) list.current?.querySelector("button")?.focus();
  }, [rivals]);
  return (
    <div
      class="row ways"
      role="group"
      aria-label="Captures"
      ref={list}
      onKeyDown={({ key }) => key === "Escape" && onCancel()}
    >
      <strong>Which way?</strong>
      {rivals.map((move) => (
        <button
          key={move.text}
          onClick={() => onPlay(move.text)}
          onFocus={() => onPreview(move)}
          onMouseEnter={() => onPreview(move)}
        >
          <div aria-hidden="true">
            <Diagram fen={fen} flipped={flipped} suggested={[move]} />
          </div>
          {[move.from, ...move.route].join("x")}
        </button>
      ))}
    </div>
  );
}
