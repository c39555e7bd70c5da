import { expect, test } from "vitest";
import { ratingTexts } from "../../src/web/play-levels.js";

test("a rating is shown as a lower bound if its level is timed or above the ladder", () => {
  const measured = [
    { engine: "classic", level: 1, rating: 514, margin: 30 },
    { engine: "material", level: 2, rating: 700, margin: 30 },
    { engine: "classic", level: 6, rating: 3296, margin: null },
    { engine: "classic", level: 7, rating: 2104, margin: 80 },
  ];
  expect(ratingTexts("classic", measured)).toEqual([
    "about 510",
    null,
    null,
    null,
    null,
    "3300 or more",
    "2100 or more",
    null,
  ]);
});
