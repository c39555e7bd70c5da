import { expect, test } from "vitest";
import { readCollection, SHIPPED_PROBLEMS } from "../../src/analysis/problems/collection.js";
import { solutionOf, startOf } from "../../src/analysis/problems/problem.js";
import { openTablebase } from "../../src/endgame/build.js";
import { Solver } from "../../src/endgame/solver.js";
import { sameMove } from "../../src/rules/move.js";
import { workspace } from "../support/workspace.js";

const solver = new Solver(await openTablebase(4));
const { problems } = await readCollection(SHIPPED_PROBLEMS, async () => solver);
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

test("new problems are found in stored games and in the tables, and can be loaded", async () => {
  const space = workspace();
  await space.succeed("selfplay classic --games 1500 --nodes 300 --seed 1");
  const found = (await space.json("problems generate --combinations 2 --endgames 3 --seed 1"))
    .problems;
  expect(found.map(proveAgain)).toEqual(Array.from({ length: 5 }, () => SOUND));
  expect((await space.json("problems --file problems.pdn")).problems).toEqual(found);
});
