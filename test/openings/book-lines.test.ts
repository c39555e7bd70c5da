import { expect, test } from "vitest";
import { openingsOn } from "../../src/openings/book-lines.js";

const FEN = "W:W31,32:B1,2";

test.for(["Smit &amp; Visser,", "Problem #3;", "Smit; round 2\t"])(
  "the name %j does not hide the FEN after it",
  (name) => {
    expect(openingsOn(`${name}"${FEN}"`, 1, true)).toMatchObject([{ tags: [["FEN", FEN]] }]);
  },
);

test("a row that is commented out is no opening", () => {
  expect(openingsOn(`# Smit,"${FEN}"`, 1, true)).toEqual([]);
});
