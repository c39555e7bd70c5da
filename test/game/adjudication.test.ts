import { expect, test } from "vitest";
import { RUN_SPEC, runSpecOf } from "../../src/cluster/messages.js";
import { adjudicatorFor } from "../../src/game/adjudication.js";
import { parseMoveText } from "../../src/index.js";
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

/** Plays these moves, and gives a score only where it has a choice. */
const following = (line, score) => ({
  think: ({ position, moves }) => ({
    move: parseMoveText(position, line[moves.length]),
    score: position.legalMoves().length === 1 ? undefined : score,
  }),
});

test.for([
  ["draw", { score: 10, moves: 2, after: 0 }, 0, true, 5],
  ["draw", { score: 10, moves: 2, after: 0 }, 0, undefined, 7],
  ["resign", resign, 500, true, 7],
  ["resign", resign, 500, undefined, 9],
])(
  "%s %j at %i, with skipForced %s, takes %i plies",
  async ([name, rule, score, skipForced, plies]) => {
    // Only the third ply is forced: the fourth is a choice of two captures.
    const line = "32-28 19-23 28x19 14x23 37-32 10-14 41-37 5-10 46-41 14-19 31-26 10-14".split(
      " ",
    );
    const [white, black] = [following(line, score), following(line, -Number(score))];
    expect((await referee({ white, black, [name]: rule, skipForced })).plies).toBe(plies);
  },
);

test("one engine's scores do not make a draw while the other's moves are forced", () => {
  const draw = { score: 10, moves: 1, after: 0 };
  const adjudicate = adjudicatorFor({ resign: null, draw, maxMoves: 3, skipForced: true });
  const reasons = [1, 2, 3, 4, 5, 6].map((ply) => {
    const forced = ply % 2 === 0;
    return adjudicate({ ply, mover: forced ? "black" : "white", score: 0, forced })?.reason ?? "";
  });
  expect(reasons).toEqual(["", "", "", "", "", "move-limit"]);
});

test.for([{ resign, skipForced: true }, { resign }, { skipForced: true }])(
  "a worker is told the rules %j, and declines them from an earlier release",
  (rules) => {
    const adjudication = { resign: null, draw: null, maxMoves: 9, ...rules };
    const times = { timeMarginMs: 0, hangMs: 1, startupMs: 1 };
    const settings = { variant: "international", limit: {}, ...times, adjudication };
    const terms = RUN_SPEC.parse(
      JSON.parse(JSON.stringify(runSpecOf({ settings, players: [] }, []))),
    );
    expect(terms.settings.adjudication).toEqual(adjudication);
    expect(() => RUN_SPEC.parse({ ...terms, version: 3 })).toThrow("another version of damarena");
  },
);
