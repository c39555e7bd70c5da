import type { VNode } from "preact";

/** A move with its optional number, a result or a date. A browser would break a line at their hyphens. */
const JOINED_NUMBERS = /((?:\d{1,3}\.{1,3} )?\d{1,4}(?:[-x]\d{1,2}){1,12})/;

/** Shows text in which no move is split across two lines. */
export function Unbroken({ text }: { text: string }): VNode {
  const parts = text.split(JOINED_NUMBERS);
  return (
    <>
      {parts.map((part, index) => (index % 2 === 0 ? part : <span class="unbroken">{part}</span>))}
    </>
  );
}
