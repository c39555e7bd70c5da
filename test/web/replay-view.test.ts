import { expect, test } from "vitest";
import { Position } from "../../src/rules/position.js";
import { markOf, remarksIn } from "../../src/web/replay/comments.js";
import { forfeitOf } from "../../src/web/replay/forfeit.js";
import { linesOf } from "../../src/web/replay/lines.js";
import {
  moveLabel,
  movesTo,
  nextAlternative,
  settled,
} from "../../src/web/client/replay/cursor.js";
import { clockText } from "../../src/web/client/replay/wording.js";

test.for([
  ["[%clk 1:02:03] quick [%emt 0:00:07]", { comment: "quick", clockMs: 3_723_000, spentMs: 7000 }],
  ["[%clock w0:09:57 B0:09:58]", { comment: "", clockMs: 598_000, commands: [] }],
  ["[%clock W0:09:57]", { clockMs: null }],
  ["[%clk 0:0:9.56]", { clockMs: 9560 }],
  ["[%clk soon]", { clockMs: null, commands: [["clk", "soon"]] }],
  ["[%inbook]a\n [b]", { comment: "a [b]", commands: [["inbook", ""]] }],
  ['%eval "truus" 0.15', { comment: "", commands: [["eval", '"truus" 0.15']] }],
])("the comment {%s} after a move of Black is read", ([comment, remarks]) => {
  expect(remarksIn([comment], "black")).toMatchObject(remarks);
});

test("a NAG and its symbol are one mark, and an unknown one is kept", () => {
  expect(["$4", "??", "$200"].map(markOf)).toEqual([
    { symbol: "??", meaning: "blunder" },
    { symbol: "??", meaning: "blunder" },
    { symbol: "$200", meaning: "" },
  ]);
});

const GAME = {
  fens: ["W"],
  lines: linesOf(
    Position.start("international"),
    ["32-28", "19-23", "28x19"],
    [
      [2, "(1... 18-23 2. 38-32 (2. 37-32 $2 23-29 {wins}) 2... 12-18)"],
      [2, "({or} 1... 17-22)"],
    ],
  ),
};
const textsTo = (cursor) => movesTo(GAME, cursor).map(({ move }) => move.text);

test("a variation replaces the move before it, at any depth", () => {
  expect(textsTo({ line: 2, ply: 4 })).toEqual(["32-28", "18-23", "37-32", "23-29"]);
  expect(GAME.lines.map(({ comment }) => comment)).toEqual(["", "", "", "or"]);
  expect(GAME.lines[2].moves).toMatchObject([{ marks: [{ symbol: "?" }] }, { comment: "wins" }]);
});

test.for([
  [2, 2, ["32-28", "18-23"]],
  [2, 1, ["32-28"]],
  [3, 99, ["32-28", "17-22"]],
  [99, 2, ["32-28", "19-23"]],
  [-1, -1, []],
])("line %i at ply %i is a position that exists", ([line, ply, moves]) => {
  expect(textsTo(settled(GAME, { line, ply }))).toEqual(moves);
});

test("the alternatives to a move are gone through in a circle", () => {
  const next = (line) => nextAlternative(GAME, { line, ply: 2 }).line;
  expect([0, 1, 3].map(next)).toEqual([1, 3, 0]);
  expect(nextAlternative(GAME, { line: 0, ply: 1 })).toBeUndefined();
});

test("moves are numbered as in PDN, whoever begins", () => {
  const labels = (fen) => [1, 2, 3].map((ply) => moveLabel({ fens: [fen] }, ply));
  expect([labels("W:W46:B5"), labels("B:W46:B5")]).toEqual([
    ["1.", "1…", "2."],
    ["1…", "2.", "2…"],
  ]);
});

test("a clock has hours only when it needs them, and hundredths only near its end", () => {
  expect([3_723_000, 598_400, 9560, 9000].map(clockText)).toEqual([
    "1:02:03",
    "9:58",
    "0:09.56",
    "0:09",
  ]);
});

test("a forfeit is told alike from the referee's record and from its export", () => {
  const detail = 'it exited, code 3; position B:W46:B5; its standard error ends "a \\"b\\"\\nc"';
  const game = { result: "2-0", termination: "abandoned", reason: null, detail: null };
  const told = {
    loser: "black",
    reason: "crash",
    cause: "it exited, code 3",
    stderrTail: 'a "b"\nc',
  };
  expect(forfeitOf({ ...game, reason: "crash", detail }, [])).toEqual(told);
  expect(forfeitOf(game, [[9, `{White wins: crash, ${detail} (waiting)}`]])).toEqual(told);
  expect(forfeitOf({ ...game, termination: "time forfeit" }, [])).toMatchObject({
    reason: "time forfeit",
    cause: "",
  });
  expect(forfeitOf({ ...game, termination: "adjudication" }, [])).toBeNull();
});
