import { expect, test } from "vitest";
import { referee, scripted } from "../support/games.js";

const always = (score) => scripted(() => ({ score }));
const resign = { score: 300, moves: 3, sides: 2 };
const FORCED_WIN = 9991;

test.for([
  ["white", always(FORCED_WIN), always(-FORCED_WIN)],
  ["black", always(-FORCED_WIN), always(FORCED_WIN)],
])(
  "a forced win for %s keeps its sign, and the record names the rule",
  async ([winner, white, black]) => {
    expect(await referee({ white, black, resign })).toMatchObject({
      plies: 6,
      ending: { winner, reason: "resignation", detail: "a score of -300 or worse for 3 moves" },
    });
  },
);

test.for([
  ["both claim to be winning", 500, 500],
  ["both claim to be losing", -500, -500],
  ["only one sees it", -500, 100],
  ["the winner gives no score", -500, undefined],
])("play goes on if %s", async ([, white, black]) => {
  const { ending } = await referee({
    white: always(white),
    black: always(black),
    resign,
    maxMoves: 10,
  });
  expect(ending.reason).toBe("move-limit");
});

test("one side's word is enough if the rule says so", async () => {
  const record = await referee({
    white: always(100),
    black: always(-500),
    resign: { ...resign, sides: 1 },
  });
  expect(record).toMatchObject({ plies: 6, ending: { winner: "white", reason: "resignation" } });
});

test("a move with no score starts the count for resigning again", async () => {
  const white = scripted((move) => (move === 2 ? {} : { score: -500 }));
  expect((await referee({ white, black: always(500), resign })).plies).toBe(11);
});

test("a move with no score is not a level one", async () => {
  const draw = { score: 10, moves: 2, after: 0 };
  expect((await referee({ white: always(10), black: always(-10), draw })).plies).toBe(4);
  const black = scripted((move) => (move === 1 ? {} : { score: 0 }));
  expect(await referee({ white: always(0), black, draw })).toMatchObject({
    plies: 8,
    ending: { winner: null, reason: "level-score" },
  });
});

test("a level game is not drawn before the move that the rule names", async () => {
  const draw = { score: 10, moves: 2, after: 7 };
  expect((await referee({ white: always(0), black: always(0), draw })).plies).toBe(14);
});
