import { expect, test } from "vitest";
import { readGame } from "../../src/notation/pdn-reader.js";
import { scanText } from "../../src/notation/pdn-stream.js";
import { makeMovetext, makePdn } from "../../src/notation/pdn-writer.js";
import { Position } from "../../src/rules/position.js";
import { VARIANTS } from "../../src/rules/variant.js";

const read = (text) => scanText(text).map((game) => readGame(game, "international"));

test("a stretch of moves is put into strict PDN, and its notes keep their places", () => {
  const [{ game }] = read('[Event "a"]\n1.32x28 19-23\n2. 28-19 {x} 2... 14-23 3. 37-32! 1-1');
  expect(game).toMatchObject({
    moves: "32-28 19-23 28x19 14x23 37-32",
    plies: 5,
    notes: [
      [3, "{x}"],
      [5, "!"],
    ],
    result: "1-1",
  });
});

test.for(["28-22", "28-99", "99-19"])("%s in a stretch is refused on its own line", (move) => {
  const [{ fault }] = read(`[Event "a"]\n1. 32-28\n19-23\n2. ${move} 14-19 *`);
  expect(fault.line).toBe(4);
  expect(fault.reason).toContain(`move 2: ${move} is not legal`);
});

test("a game may be longer than any stretch", () => {
  const moves = Array(400).fill("47-42 4-9 42-47 9-4").join(" ");
  const [{ game }] = read(`[FEN "W:WK47:BK4"] ${moves} *`);
  expect(game).toMatchObject({ moves, plies: 1600 });
});

test.for([
  [17, "9... 1-6 10. 32-28"],
  [198, "100. 1-6 32-28"],
  [2019, "1010... 1-6 1011. 32-28"],
])("moves are numbered from ply %i", ([ply, text]) => {
  expect(makeMovetext("1-6 32-28", [], ply)).toBe(text);
});

test("a line holds 80 characters, however many bytes they take", () => {
  const comment = `{${"é".repeat(69)}}`;
  const game = { tags: [["Event", "é"]], firstToMove: "white", moves: "32-28 19-23" };
  expect(makePdn({ ...game, notes: [[1, comment]] })).toBe(
    `[Event "é"]\n\n1. 32-28 ${comment}\n1... 19-23 *\n\n`,
  );
});

test.for(VARIANTS)("in %s, two ends are played just where one legal move has them", (variant) => {
  let position = Position.start(variant);
  for (let ply = 0; ply < 100; ply++) {
    const legal = position.legalMoves();
    const wrong = [];
    for (let from = 1; from <= 50; from++) {
      for (let to = 1; to <= 50; to++) {
        const fits = legal.filter((move) => move.from === from && move.to === to);
        const after = position.playInKernel((kernel) => kernel.playWritten(`${from}-${to}`)?.plies);
        if (after?.key !== (fits.length === 1 ? position.play(fits[0]).key : undefined))
          wrong.push(`${from}-${to}`);
      }
    }
    expect(wrong).toEqual([]);
    if (legal.length === 0) break;
    position = position.play(legal[(7 * ply) % legal.length]);
  }
});
