import { expect, test } from "vitest";
import { shippedEngine } from "../../src/engines/definitions/resolve.js";
import { levelVersion, ratingTexts } from "../../src/web/play-levels.js";

test("a level shows a rating only if this version of its engine was measured", () => {
  const [classic, material] = ["classic", "material"].map((name) => shippedEngine(name).player);
  const measured = [
    { version: levelVersion(classic, 1), status: "rated", rating: 514, bound: null },
    { version: levelVersion(material, 2), status: "rated", rating: 700, bound: null },
    { version: levelVersion(classic, 8), status: "above", rating: null, bound: 3296 },
  ];
  expect(ratingTexts(classic, measured)).toEqual([
    "about 510",
    ...Array.from({ length: 6 }, () => null),
    "above 3300",
  ]);
});
