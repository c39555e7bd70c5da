// Counts, lists and names within a sentence. They avoid `Intl`, which takes longer to load than a whole
// command takes to run.

/** Adds thousands separators. */
export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Gives "1 ply", "2 plies" or "1,000 games". */
export function counted(count: number, noun: string): string {
  const plural = `${noun.replace(/(?<![aeiou])y$/, "ie")}s`;
  return `${whole(count)} ${Math.round(count) === 1 ? noun : plural}`;
}

/** Gives "a", "a and b" or "a, b and c". */
export function listed(items: readonly (string | number)[], word: "and" | "or" = "and"): string {
  if (items.length < 2) return items.join();
  return `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}`;
}

/** Drops case and accents, so that a search for a name ignores them. */
export function folded(name: string): string {
  return name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}
