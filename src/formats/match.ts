import type { Format, Pairing } from "./format.js";

export function onePairing(): Pairing[] {
  return [{ number: 0, round: 0, first: 0, second: 1 }];
}

export const match: Format = {
  command: "match",
  title: (names) => names.join(" vs "),
  engines: { fewest: 2, most: 2, rule: "a match needs two engines" },
  pairings: onePairing,
};
