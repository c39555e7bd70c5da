import { expect, test } from "vitest";
import { judgeMove } from "../../src/analysis/problems/attempt.js";
import { readCollection, SHIPPED_PROBLEMS } from "../../src/analysis/problems/collection.js";
import { startOf } from "../../src/analysis/problems/problem.js";
import { refute } from "../../src/analysis/problems/refutation.js";
import { openTablebase } from "../../src/endgame/build.js";
import { Solver } from "../../src/endgame/solver.js";
import { gameOf } from "../support/games.js";
import { workspace } from "../support/workspace.js";

const solver = new Solver(await openTablebase(4));
const { problems, rejected } = await readCollection(SHIPPED_PROBLEMS, async () => solver);
test.for(["combination", "endgame"])(
  "there are 50 or more of kind %s, of all grades, each with its own idea",
  (kind) => {
    const chosen = problems.filter((problem) => problem.kind === kind);
    expect([rejected, chosen.length >= 50]).toEqual([[], true]);
    expect([...new Set(chosen.map(({ grade }) => grade))]).toEqual(["easy", "medium", "hard"]);
    expect(new Set(chosen.map(({ line }) => line.slice(0, 2).join())).size).toBe(chosen.length);
    expect(new Set(chosen.map(({ line }) => line.slice(-3).join())).size).toBe(chosen.length);
  },
);

test("a person is told of a mistake, gets hints, and solves a problem", async () => {
  const space = workspace();
  const { id, line } = problems[0];
  const wrong = startOf(problems[0])
    .position.legalMoves()
    .map(({ from, to }) => `${from}-${to}`)
    .find((text) => text !== line[0]);
  const { child, done } = space.start(`problems play ${id}`);
  child.stdin.end(
    ["nonsense", wrong, "hint", "hint", ...line.filter((_, ply) => ply % 2 === 0), ""].join("\n"),
  );
  expect((await done).stdout).toMatch(
    new RegExp(
      `┌.*is not a move.*Black answers \\d.*Try again.*Move the piece on.*Play ${line[0]}.*Solved`,
      "s",
    ),
  );
});

test("any move that keeps the win counts", () => {
  const problem = { id: "1", kind: "endgame", grade: "easy", fen: "W:WK42:B22", line: ["42-26"] };
  const judged = (to) =>
    judgeMove(solver, problem, gameOf(problem.fen), { from: 42, to, captures: [] });
  expect(judged(37)).toMatchObject({ kind: "right", solved: false, reply: { from: 22 } });
});

test.for([
  ["W:W33:B22", "33-29", 33, 28, /^That loses\. Black answers 22x33\. Try again\.$/],
  ["W:W32:B18", "32-28", 32, 27, /^That only draws\. Black answers 18-2\d, and then 27-/],
])("in %s, a wrong move is refuted by the solver's line", async ([fen, right, from, to, text]) => {
  const problem = { id: "1", kind: "endgame", grade: "easy", fen, line: [right] };
  const [game, move] = [gameOf(fen), { from, to, captures: [] }];
  const judgement = judgeMove(solver, problem, game, move);
  const noEngine = () => Promise.reject(new Error("a proved line needs no engine"));
  expect((await refute(game.after(move), judgement, noEngine)).feedback).toMatch(text);
});

test("a user's collection may leave solutions out, and a bad game does not hide the rest", async () => {
  const file = workspace().write(
    "mine.pdn",
    '[FEN "W:W32,33:B18"] *\n[FEN "W:WK47:BK4"] *\n[FEN "W:W28:B23"] 28-22 *',
  );
  expect(await readCollection(file, async () => solver)).toEqual({
    problems: [
      {
        id: "1",
        kind: "endgame",
        grade: "easy",
        fen: "W:W32,33:B18",
        line: ["32-28", "18-22", "28x17"],
      },
    ],
    rejected: [
      expect.stringContaining(":2: game 2, it has no solution"),
      expect.stringContaining(":3: game 3, move 1"),
    ],
  });
});

test("a suite tells engines apart, ours or not", async () => {
  const space = workspace();
  const solved = async (engine) =>
    (await space.json(`problems test ${engine} --kind endgame --nodes 100`)).solved;
  const all = problems.filter(({ kind }) => kind === "endgame").length;
  expect(await solved("classic:tablebase=4")).toBe(all);
  expect(await solved("greedy")).toBeLessThan(0.7 * all);
});
