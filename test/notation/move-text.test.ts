import fc from "fast-check";
import { expect, test } from "vitest";
import { makeMoveText, parseFen, parseMoveText } from "../../src/index.js";
import { readingsOf } from "../../src/notation/move-text.js";
import { VARIANTS } from "../../src/rules/variant.js";
import { states } from "../support/arbitrary.js";
import { casesOf } from "../support/data.js";
import { fenOf } from "../support/reference-rules.js";

/** 43x12 goes left or right. Without kings, random positions seldom hold such a capture. */
const TWO_WAYS_FOR_A_MAN = new Map([
  [43, { colour: "white", king: false }],
  ...[38, 28, 39, 29, 19, 9, 8].map((square) => [square, { colour: "black", king: false }]),
]);

test.for(VARIANTS)("every %s move survives a round trip through text", (variant) => {
  let withPath = 0;
  const survives = (state) => {
    const position = parseFen(fenOf(state), variant);
    const texts = position.legalMoves().map((move) => makeMoveText(position, move));
    expect(texts.map((text) => parseMoveText(position, text))).toEqual(position.legalMoves());
    withPath += texts.filter((text) => /x.*x/.test(text)).length;
  };
  fc.assert(fc.property(states(variant, { fewest: 10, kings: 5 }), survives), {
    seed: 4,
    numRuns: 4000,
    examples: [[{ variant, turn: "white", pieces: TWO_WAYS_FOR_A_MAN }]],
  });
  expect(withPath).toBeGreaterThan(0);
});

test.for(casesOf("move-read"))("$id", ({ input, expect: { candidates } }) => {
  const position = parseFen(input.fen);
  expect(() => parseMoveText(position, input.move)).toThrow("fits two captures");
  expect(new Set(readingsOf(position, input.move))).toEqual(new Set(candidates));
});

test.for(casesOf("move-write"))("$id", ({ input, expect: { pdn } }) => {
  expect(makeMoveText(parseFen(input.fen), input.move)).toBe(pdn);
});

const TWO_WAYS = parseFen("W:WK47:B14,19,29,31,42");

test("an ambiguous capture is refused with both ways to write it", () => {
  expect(() => parseMoveText(TWO_WAYS, "47x36")).toThrow(
    "47x36 fits two captures; write 47x38x20x9x36 or 47x38x24x13x36",
  );
});

test.for(["47x38x24x13x36", "47x33x24x13x36", "47x24x36", "47 - 24 - 36", "47:13:36!"])(
  "%s settles it",
  (text) => {
    expect(parseMoveText(TWO_WAYS, text).captures).toEqual([19, 29, 31, 42]);
  },
);

test.for([
  ["47x13x24x36", "is not legal: white must capture with"],
  ["47x42x29x19x31x36", "is not legal"],
  ["47", "is not a move"],
  ["147x36", "is not a move"],
])("%s is refused", ([text, cause]) => {
  expect(() => parseMoveText(TWO_WAYS, text)).toThrow(cause);
});
