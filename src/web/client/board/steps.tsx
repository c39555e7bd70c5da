import type { ComponentChildren, VNode } from "preact";
import { useKeys } from "../browser.js";

export type Step = "first" | "previous" | "next" | "last";

interface StepsProps {
  readonly onStep: (step: Step) => void;
  readonly onFlip?: () => void;
  /** More buttons for the same row. */
  readonly children?: ComponentChildren;
}

type Control = readonly [key: string, name: string, icon: string, action: () => void];

/** The buttons that step through a game, and their keys. */
export function Steps({ onStep, onFlip, children }: StepsProps): VNode {
  const controls: Control[] = [
    ["Home", "First position", "M4 3v10M12 3 7 8l5 5", () => onStep("first")],
    ["ArrowLeft", "Previous move", "M10.5 3l-5 5 5 5", () => onStep("previous")],
    ["ArrowRight", "Next move", "M5.5 3l5 5-5 5", () => onStep("next")],
    ["End", "Last position", "M12 3v10M4 3l5 5-5 5", () => onStep("last")],
  ];
  if (onFlip !== undefined)
    controls.push(["F", "Flip the board", "M5 13V3L2.5 5.5M11 3v10l2.5-2.5", onFlip]);
  useKeys(Object.fromEntries(controls.map(([key, , , action]) => [key, action])));
  return (
    <div class="steps">
      {controls.map(([key, name, icon, action]) => (
        <button onClick={action} aria-label={name} title={`${name} (${key.replace("Arrow", "")})`}>
          <svg viewBox="0 0 16 16">
            <path d={icon} />
          </svg>
        </button>
      ))}
      {children}
    </div>
  );
}

/** Returns the ply that a step leads to, in a line that ends at the ply `last`. */
export function plyAfter(step: Step, ply: number, last: number): number {
  const next = { first: 0, previous: ply - 1, next: ply + 1, last }[step];
  return Math.max(0, Math.min(next, last));
}
