// Finds the players of a rating list by parts of their names.

import { folded } from "../../../input/phrases.js";

interface Named {
  readonly name: string;
  readonly aliases: readonly string[];
}

function searchable(text: string): string {
  return folded(text)
    .replace(/\s*,\s*/g, ",")
    .trim();
}

/**
 * Returns the players whose name contains any of the comma-separated terms. A comma belongs to a
 * term if some name has it there, as in `Baljakin,A.` or `scan:threads=2,book=off`.
 */
export function matching<Player extends Named>(
  players: readonly Player[],
  search: string,
): readonly Player[] {
  const parts = searchable(search).split(",").filter(Boolean);
  if (parts.length === 0) return players;
  const names = players.map(({ name, aliases }) => [name, ...aliases].map(searchable));
  const everyName = names.flat();
  const terms: string[] = [];
  for (const part of parts) {
    const longer = `${terms.at(-1)},${part}`;
    if (terms.length > 0 && everyName.some((name) => name.includes(longer)))
      terms.splice(-1, 1, longer);
    else terms.push(part);
  }
  return players.filter((_, index) =>
    names[index]?.some((name) => terms.some((term) => name.includes(term))),
  );
}
