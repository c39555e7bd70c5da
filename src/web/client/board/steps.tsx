import type { ComponentChildren, VNode } from "preact";
import { useKeys } from "../browser.js";

export type Step = "first" | "previous" | "next" | "last";

interface StepsProps {
  readonly onStep: (step: Step) => void;
  readonly onFlip: () => void;
  /** More buttons for the same row. */
  readonly children?: ComponentChildren;
}

const BUTTONS = [
  ["first", "Home", "First position", "M4 3v10M12 3 7 8l5 5"],
  ["previous", "ArrowLeft", "Previous move", "M10.5 3l-5 5 5 5"],
  ["next", "ArrowRight", "Next move", "M5.5 3l5 5-5 5"],
  ["last", "End", "Last position", "M12 3v10M4 3l5 5-5 5"],
] as const;

/** The keys of `Steps`, for a page that has buttons of its own. */
export function useStepKeys(onStep: StepsProps["onStep"], onFlip: () => void): void {
  const steps = Object.fromEntries(BUTTONS.map(([step, key]) => [key, () => onStep(step)]));
  useKeys({ ...steps, F: onFlip });
}

/** The buttons that step through a game, and their keys. */
export function Steps({ onStep, onFlip, children }: StepsProps): VNode {
  useStepKeys(onStep, onFlip);
  const button = (key: string, name: string, icon: string, action: () => void): VNode => (
    <button onClick={action} aria-label={name} title={`${name} (${key.replace("Arrow", "")})`}>
      <svg viewBox="0 0 16 16">
        <path d={icon} />
      </svg>
    </button>
  );
  return (
    <div class="steps">
      {BUTTONS.map(([step, key, name, icon]) => button(key, name, icon, () => onStep(step)))}
      {button("F", "Flip the board", "M5 13V3L2.5 5.5M11 3v10l2.5-2.5", onFlip)}
      {children}
    </div>
  );
}

/** Returns the ply that a step leads to, in a line that ends at the ply `last`. */
export function plyAfter(step: Step, ply: number, last: number): number {
  const next = { first: 0, previous: ply - 1, next: ply + 1, last }[step];
  return Math.max(0, Math.min(next, last));
}
