// The example in engines/neural.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate, readWeights } from "../../engines/neural/network.mjs";
import { legalMoves, play } from "../../engines/neural/rules.mjs";
import { parseFen } from "../../src/notation/fen.js";
import { states } from "../support/arbitrary.js";
import { pythonWithNumpy } from "../support/numpy.js";
import * as reference from "../support/reference-rules.js";
import { ROOT, workspace } from "../support/workspace.js";

const ENGINE = "neural/neural.toml";

/** A workspace with a copy of the example, as the manual makes one. */
function withExample(python = "python3") {
  const space = workspace();
  cpSync(join(ROOT, "engines/neural"), space.path("neural"), { recursive: true });
  space.write(ENGINE, space.read(ENGINE).replace('["python3"', `["${python}"`));
  return space;
}

function positionOf(turn, pieceAt) {
  const board = Array.from({ length: 51 }, (_, square) => {
    const piece = square > 0 && pieceAt(square);
    return piece ? (piece.colour === "white" ? 1 : -1) * (piece.king ? 2 : 1) : 0;
  });
  return { board, turn: turn === "white" ? 1 : -1 };
}

const ofState = ({ turn, pieces }) => positionOf(turn, (square) => pieces.get(square));

test("its moves, and the positions after them, are those of the reference rules", () => {
  fc.assert(
    fc.property(states("international"), (state) => {
      const moves = legalMoves(ofState(state));
      expect(new Set(moves.map(reference.nameOf))).toEqual(
        new Set(reference.legalMoves(state).map(reference.nameOf)),
      );
      for (const move of moves.slice(0, 3))
        expect(play(ofState(state), move)).toEqual(ofState(reference.play(state, move)));
    }),
    { numRuns: 2000 },
  );
});

test("it passes the engine check", async () => {
  const { checks } = await withExample().json(`engine check ${ENGINE}`);
  expect(checks.map(({ check }) => check)).toContain("clean exit");
  expect(checks.filter(({ passed }) => !passed)).toEqual([]);
});

test.for([
  ["are cut short", new Float32Array(10), "has 40 bytes"],
  ["are not numbers", new Float32Array(202 * 32).fill(Number.NaN), "not finite"],
])("it refuses weights that %s", async ([, weights, complaint]) => {
  const space = withExample();
  space.write("bad.bin", weights);
  const { status, stderr } = await space.run(`match ${ENGINE}:weights=bad.bin random --depth 1`);
  expect([status, stderr]).toEqual([1, expect.stringContaining(complaint)]);
});

test("a round of training is promoted, and the engine computes the network that the trainer did", async (context) => {
  const python = pythonWithNumpy(context);
  const space = withExample(python);
  const { best, rounds } = await space.json(
    `tune rounds ${ENGINE} --rounds 1 --games 300 --depth 1 --sprt 0,100 --elo-pairs 0 --seed 1 --name net`,
  );
  expect(best).toBe(join("engines", "net-1.toml"));
  const { losses } = rounds[0];
  expect(losses.at(-1).validation).toBeLessThan(losses[0].validation);

  for (const format of ["npy", "text"])
    await space.succeed(`tune positions --sample 0.02 --format ${format} --out some.${format}`);
  const script = `
import json, numpy as np, train
weights = np.fromfile("../engines/net-1/weights.bin", "<f4").reshape(-1, train.HIDDEN)
print(json.dumps(train.forward(weights, train.inputs_of(np.load("../some.npy")))[1].tolist()))`;
  const theirs = execFileSync(python, ["-c", script], { cwd: space.path("neural") });
  const weights = readWeights(space.path("engines/net-1/weights.bin"));
  const ours = space
    .read("some.text")
    .trim()
    .split("\n")
    .map((line) => {
      const position = parseFen(line.split(" ")[2]);
      return evaluate(
        weights,
        positionOf(position.turn, (square) => position.pieceAt(square)),
      );
    });
  expect(ours.length).toBeGreaterThan(100);
  expect(ours).toEqual(JSON.parse(String(theirs)).map((logOdds) => expect.closeTo(logOdds, 3)));
});
