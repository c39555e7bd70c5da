import type { VNode } from "preact";
import type { AnnotatedMove } from "../../replay/lines.js";
import { cornerOf } from "../board/diagram.js";
import { judgementIn } from "./wording.js";

/** Draws a move's mark, such as ?!, on the corner of its destination square. */
export function Judgement({ of, flipped }: { of: AnnotatedMove; flipped: boolean }): VNode | null {
  const mark = judgementIn(of.marks);
  if (mark === undefined) return null;
  const [x, y] = cornerOf(of.move.to, flipped);
  const at = `translate(${Math.min(x + 0.88, 9.74)} ${Math.max(y + 0.12, 0.26)})`;
  return (
    <g class={`judgement ${mark.tone}`} transform={at}>
      <circle r="0.25" />
      <text y="0.1">{mark.symbol}</text>
    </g>
  );
}
