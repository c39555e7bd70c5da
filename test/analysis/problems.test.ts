import { expect, test } from "vitest";
import { judgeMove } from "../../src/analysis/problems/attempt.js";
import { readCollection, SHIPPED_PROBLEMS } from "../../src/analysis/problems/collection.js";
import { solutionOf, startOf } from "../../src/analysis/problems/problem.js";
import { openTablebase } from "../../src/endgame/build.js";
import { Solver } from "../../src/endgame/solver.js";
import { sameMove } from "../../src/rules/move.js";
import { gameOf } from "../support/games.js";
import { workspace } from "../support/workspace.js";

const solver = new Solver(await openTablebase(4));
const { problems, rejected } = await readCollection(SHIPPED_PROBLEMS, async () => solver);
const BUDGET = { nodes: 2_000_000 };
const whiteWins = (game) =>
  solver.prove(game, { side: "white", drawSuffices: false }, BUDGET) !== undefined;
const blackHolds = (game) =>
  solver.prove(game, { side: "black", drawSuffices: true }, BUDGET) !== undefined;

function proveAgain(problem) {
  const [game, line] = [startOf(problem), solutionOf(problem)];
  const others = game.position.legalMoves().filter((move) => !sameMove(move, line[0]));
  const replies = line.flatMap((move, ply) =>
    ply % 2 === 0
      ? []
      : { move, choices: game.after(...line.slice(0, ply)).position.legalMoves().length },
  );
  return {
    turn: game.position.turn,
    wins: line.every((_, ply) => whiteWins(game.after(...line.slice(0, ply + 1)))),
    onlyWin: others.length > 0 && others.every((move) => blackHolds(game.after(move))),
    inKind:
      problem.kind === "endgame"
        ? game.after(...line).outcome()?.winner === "white"
        : replies.every(({ choices }) => choices === 1) &&
          replies.some(({ move }) => move.captures.length > 0),
  };
}

const SOUND = { turn: "white", wins: true, onlyWin: true, inKind: true };

test.for(problems)("$id is sound", (problem) => {
  expect(proveAgain(problem)).toEqual(SOUND);
});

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

test("new problems are found in stored games and in the tables, and can be loaded", async () => {
  const space = workspace();
  await space.succeed("selfplay classic --games 1500 --nodes 300 --seed 1");
  const found = (await space.json("problems generate --combinations 2 --endgames 3 --seed 1"))
    .problems;
  expect(found.map(proveAgain)).toEqual(Array.from({ length: 5 }, () => SOUND));
  expect((await space.json("problems --file problems.pdn")).problems).toEqual(found);
});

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
    new RegExp(`┌.*is not a move.*Try again.*Move the piece on.*Play ${line[0]}.*Solved`, "s"),
  );
});

test("any move that keeps the win counts", () => {
  const problem = { id: "1", kind: "endgame", grade: "easy", fen: "W:WK42:B22", line: ["42-26"] };
  const judged = (to) =>
    judgeMove(solver, problem, gameOf(problem.fen), { from: 42, to, captures: [] });
  expect(judged(37)).toMatchObject({ kind: "right", solved: false, reply: { from: 22 } });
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
