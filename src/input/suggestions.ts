import { closest, distance } from "fastest-levenshtein";
import { quoted } from "../system/errors.js";

const MAX_LISTED = 12;

/** Says that a name is unknown, and offers the nearest one, or else all of them. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const complaint = `unknown ${kind} ${quoted(name)}`;
  if (known.length === 0) return complaint;

  const lowered = known.map((candidate) => candidate.toLowerCase());
  const typed = name.toLowerCase().slice(0, 100);
  const nearest = closest(typed, lowered);
  if (distance(typed, nearest) <= Math.max(2, typed.length / 3)) {
    return `${complaint}; did you mean ${quoted(known[lowered.indexOf(nearest)] ?? nearest)}?`;
  }
  const more = known.length > MAX_LISTED ? ", ..." : "";
  return `${complaint}; choose from ${known.slice(0, MAX_LISTED).join(", ")}${more}`;
}
