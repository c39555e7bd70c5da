import { expect, test } from "vitest";
import { parseFen } from "../../src/index.js";
import { perft } from "../../src/rules/position.js";
import { data } from "../support/data.js";

const MOST_LEAVES = 70_000_000;

test.for(data("perft"))(
  "$variant $name has the published move counts",
  ({ variant, fen, counts }) => {
    const position = parseFen(fen, variant);
    const affordable = counts.filter((count) => count <= MOST_LEAVES);
    expect(affordable.map((_, index) => perft(position, index + 1))).toEqual(affordable);
  },
);
