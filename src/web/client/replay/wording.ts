import { signed } from "../../../results/wording/numbers.js";
import { distanceText } from "../../../results/wording/score.js";
import type { GameLine } from "../../game-views.js";
import type { Mark } from "../../replay/comments.js";

/** Formats a score for White: in men, or as the number of moves to a forced win or loss. */
export function whiteScoreText(score: number): string {
  const distance = distanceText(score);
  if (distance === undefined) return signed(score / 100, 2);
  return `${score > 0 ? "White" : "Black"} wins${distance}`;
}

/** Formats a clock. Hundredths are shown in the last seconds, because they decide fast games. */
export function clockText(ms: number): string {
  const hundredths = Math.floor(ms / 10);
  const seconds = Math.floor(hundredths / 100);
  const two = (value: number): string => String(value).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
  const fraction = seconds < 20 && ms % 1000 !== 0 ? `.${two(hundredths % 100)}` : "";
  return `${head}:${two(seconds % 60)}${fraction}`;
}

/**
 * Returns the text that says how the game ended. For an imported game, this is the value of PDN's
 * Termination tag, and the value `normal` is not worth showing.
 */
export function endingOf({ ending }: GameLine): string {
  return ending === "normal" ? "" : ending;
}

const MARK_TONES: Readonly<Record<string, string>> = {
  "!": "good",
  "!!": "good",
  "!?": "accent",
  "?!": "caution",
  "?": "mistaken",
  "??": "bad",
};

/** Returns the first mark that rates the move itself, with the CSS class for its colour. */
export function judgementIn(marks: readonly Mark[]): (Mark & { tone: string }) | undefined {
  for (const mark of marks) {
    const tone = MARK_TONES[mark.symbol];
    if (tone !== undefined) return { ...mark, tone };
  }
  return undefined;
}
