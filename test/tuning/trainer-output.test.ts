import { expect, test } from "vitest";
import { TrainerOutput } from "../../src/tuning/trainers/trainer-output.js";

function notesOf(...pieces) {
  const output = new TrainerOutput();
  pieces.forEach(output.reader());
  return output.notes;
}

test("a loss is read however its line is cut, ended or coloured, and from no other line", () => {
  const { losses } = notesOf(
    "lo",
    "ss 0.5\r\n 10%\r 20%\rloss\t2.5e-1  validation .3\n\x1b[32mloss -1\x1b[0m\n",
    "loss nan\nloss inf\nloss\nthe loss 3\nloss 4 apples\nloss 0.1 validation nan\n",
  );
  expect(losses).toEqual([
    { step: 1, training: 0.5, validation: null },
    { step: 2, training: 0.25, validation: 0.3 },
    { step: 3, training: -1, validation: null },
    { step: 4, training: 0.1, validation: null },
  ]);
});

test("a flood leaves evenly spaced losses with the last, and the last twenty lines", () => {
  const lines = Array.from({ length: 5000 }, (_, index) => `loss ${index + 1}\n`);
  const { losses, output } = notesOf(`${"x".repeat(2 ** 21)}\n`, ...lines);
  const everyEighth = Array.from({ length: 625 }, (_, index) => 8 * index + 1);
  expect(losses.map(({ training }) => training)).toEqual([...everyEighth, 5000]);
  expect(`${output}\n`).toBe(lines.slice(-20).join(""));
});
