/** Adds each number in `more` to the matching field of `sums`. */
export function addSums<Sums extends object>(sums: Sums, more: Sums): void {
  for (const [key, value] of Object.entries(more)) {
    const own = Reflect.get(sums, key);
    if (typeof own === "number") Reflect.set(sums, key, own + value);
    else if (typeof own === "object" && own !== null) addSums(own, value);
  }
}
