import { expect, test } from "vitest";
import { RATED_ENGINES, signatureOf } from "../../scripts/ladder/play-level.js";
import { LEVELS, PLAY_RATINGS } from "../../src/web/play-levels.js";

const rowsOf = (engine) => PLAY_RATINGS.filter((row) => row.engine === engine);

test.for(RATED_ENGINES)(
  "each level of %s plays as when it was rated; if not, run npm run measure:play",
  async (engine) => {
    const today = await Promise.all(
      LEVELS.map((_, index) => signatureOf({ engine, level: index + 1 })),
    );
    expect(rowsOf(engine).map(({ signature }) => signature)).toEqual(today);
  },
);

test.for(RATED_ENGINES)("each level of %s is rated above the one before it", (engine) => {
  const ratings = rowsOf(engine).map(({ rating }) => rating);
  expect(ratings).toHaveLength(LEVELS.length);
  expect(ratings).toEqual(ratings.toSorted((a, b) => a - b));
});
