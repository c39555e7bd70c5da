import { expect, test } from "vitest";
import { makeFen, parseFen } from "../../src/index.js";
import { perft } from "../../src/rules/position.js";
import { seededRandom } from "../support/arbitrary.js";
import { data } from "../support/data.js";

const MAX_LEAVES = 70_000_000;

test.for(data("perft"))(
  "$variant $name has the published move counts",
  ({ variant, fen, counts }) => {
    const position = parseFen(fen, variant);
    const affordable = counts.filter((count) => count <= MAX_LEAVES);
    expect(affordable.map((_, index) => perft(position, index + 1))).toEqual(affordable);
  },
);

test("replies that are counted by sets are as many as those listed, on boards full of captures", () => {
  const random = seededRandom(1);
  const wrong = [];
  const longest = new Set();
  for (let board = 0; board < 30_000; board++) {
    const squares = Array.from({ length: 40 }, (_, index) => [random(), 6 + index])
      .toSorted(([one], [other]) => one - other)
      .map(([, square]) => (board % 8 === 0 && random() < 0.1 ? `K${square}` : square));
    const [white, black] = [squares.slice(0, 4 + (board % 9)), squares.slice(-4 - (board % 7))];
    const position = parseFen(`${"WB"[board % 2]}:W${white.join()}:B${black.join()}`);
    const replies = position.legalMoves().flatMap((move) => position.play(move).legalMoves());
    longest.add(replies[0]?.captures.length);
    if (perft(position, 2) !== replies.length) wrong.push(makeFen(position));
  }
  expect(wrong).toEqual([]);
  expect([...longest]).toEqual(expect.arrayContaining([0, 1, 2, 3, 4, 5]));
});
