import { closest, distance } from "fastest-levenshtein";
import { quoted } from "../system/errors.js";

const MAX_LISTED = 12;

/** Returns the error for an unknown name, with the closest known name or a list of all names. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const message = `unknown ${kind} ${quoted(name)}`;
  if (known.length === 0) return message;

  const lowered = known.map((candidate) => candidate.toLowerCase());
  const typed = name.toLowerCase().slice(0, 100);
  const nearest = closest(typed, lowered);
  if (distance(typed, nearest) <= Math.max(2, typed.length / 3)) {
    return `${message}; did you mean ${quoted(known[lowered.indexOf(nearest)] ?? nearest)}?`;
  }
  const more = known.length > MAX_LISTED ? ", ..." : "";
  return `${message}; choose from ${known.slice(0, MAX_LISTED).join(", ")}${more}`;
}
