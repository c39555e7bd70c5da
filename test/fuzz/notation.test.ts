import { expect, test } from "vitest";
import { LIMIT_SETTINGS, limitFrom, settingsOf } from "../../src/engines/limit.js";
import { parseAssignments, read, table } from "../../src/input/values.js";
import { makeStartFen, parseFen } from "../../src/notation/fen.js";
import { makeMoveText, parseMoveText } from "../../src/notation/move-text.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { InputError } from "../../src/system/errors.js";
import { fuzz, Mutator, readOrRefused } from "./fuzzer.js";

const FENS = [
  "W:W31-50:B1-20",
  "B:W28,K46,K47-49:B1-5,K19:H0:F12",
  "w : b K5, 19 : w 28–30.",
  "W:WK47:B14,19,29,31,42",
  "W:WK1,K50:B7,8,9,10,17,18,19,20,27,28,29,30,37,38,39,40",
];

test("any text is refused as a FEN, or is a position whose moves can be written and read", () => {
  const mutator = new Mutator(FENS, ["W", "B", "K", ":", ",", "-", ".", ":H1", " ", "0", ",23"]);
  const accepted = fuzz(mutator, { mutants: 3000, swollen: 5 }, (text) => {
    const variant = mutator.pick(VARIANTS);
    const position = readOrRefused(() => parseFen(text, variant), InputError);
    if (position === undefined) return false;
    expect(parseFen(makeStartFen(position), variant).key).toBe(position.key);
    const move = mutator.pick(position.legalMoves());
    expect(move && parseMoveText(position, makeMoveText(position, move))).toBe(move);
    return true;
  });
  expect(accepted).toBeGreaterThan(0.05);
});

test.for([
  [FENS[0], ["32-28", "32 – 27!?", "35x30"]],
  [FENS[3], ["47x38x24x13x36", "47 : 20 : 36", "47x36"]],
])("any text is refused as a move in %s, or is a legal one", ([fen, moves]) => {
  const position = parseFen(fen);
  const mutator = new Mutator(moves, ["x", "-", ":", "×", " ", "\n", "!", "x24", "x36", "0"]);
  const accepted = fuzz(mutator, { mutants: 1500, swollen: 5 }, (text) => {
    const move = readOrRefused(() => parseMoveText(position, text), InputError);
    expect([undefined, ...position.legalMoves()]).toContain(move);
    return move !== undefined;
  });
  expect(accepted).toBeGreaterThan(0.03);
});

test("any text is refused as a time control or other limit, or is one that can be written back", () => {
  const schema = table(LIMIT_SETTINGS);
  const limitIn = (settings) => limitFrom(read(schema, settings));
  const samples = [
    "tc=10+0.1",
    "tc=40/60",
    "tc=9999/.5+1.,depth=8",
    "movetime=0.25,nodes=1e4",
    "tc=75/1200:60+1",
    "tc=40/1+0:30+1",
    "tc=50/7200+30:25/3600:900+0.5",
  ];
  const mutator = new Mutator(samples, [":", "1/1:", "/", "+", ".", "0", "9", "e", "=", ",", " "]);
  const accepted = fuzz(mutator, { mutants: 3000, swollen: 8 }, (text) => {
    const limit = readOrRefused(() => limitIn(parseAssignments(text)), InputError);
    if (limit === undefined) return false;
    expect(limitIn(settingsOf(limit))).toEqual(limit);
    return true;
  });
  expect(accepted).toBeGreaterThan(0.05);
});
