// A few games whose openings transpose, for the tests of filters and of the explorer.

import { workspace } from "../support/workspace.js";

/** After 32-28 and 31-26 against 20-25, in either order. */
export const TRANSPOSED = "B:W26,28,33-50:B1-19,25";

const GAMES = [
  ["Anna", "René", "1. 32-28 20-25 2. 31-26 15-20 2-0"],
  ["René", "Anna", "1. 31-26 20-25 2. 32-28 15-20 3. 37-32 2-0"],
  ["Anna", "=Cas, jr", "1. 32-28 20-25 2. 31-26 1-1"],
  ["=Cas, jr", "Anna", "1. 32-28 19-23 2. 28x19 14x23 0-2"],
  ["=Cas, jr", "René", "1. 31-27 *"],
  ["Anna", "René", '[FEN "W:W32,K46:B1,K5"]\n1. 32-28 0-2'],
];

export async function clubSpace() {
  const space = workspace();
  const games = GAMES.map(
    ([white, black, rest]) => `[White "${white}"]\n[Black "${black}"]\n${rest}\n`,
  );
  space.write("club.pdn", games.join("\n"));
  await space.succeed("import club.pdn --name club");
  return space;
}
