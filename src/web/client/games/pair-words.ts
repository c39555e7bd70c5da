import type { PairOutcome } from "../../../store/finding/filter.js";

export const PAIR_WORDS: Readonly<Record<PairOutcome, string>> = {
  "won-won": "both won",
  "won-drawn": "a win and a draw",
  "won-lost": "a win each",
  "drawn-drawn": "two draws",
  "drawn-lost": "a loss and a draw",
  "lost-lost": "both lost",
};
