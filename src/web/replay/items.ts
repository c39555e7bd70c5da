// Groups the scanned items of a line by move.

import type { Item } from "../../notation/pdn-scanner.js";

/** Splits a line's items before each move. The first part has the items before the first move. */
export function byMove(items: readonly Item[]): Item[][] {
  const parts: Item[][] = [[]];
  for (const item of items) {
    if (item.kind === "move") parts.push([]);
    parts.at(-1)?.push(item);
  }
  return parts;
}

export function textsOf(items: readonly Item[], kind: "move" | "comment" | "glyph"): string[] {
  return items.flatMap((item) => (item.kind === kind ? item.text : []));
}
