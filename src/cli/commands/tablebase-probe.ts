import { MAX_TABLEBASE_PIECES } from "../../endgame/material.js";
import { Solver } from "../../endgame/solver.js";
import { makeStartFen } from "../../notation/fen.js";
import { Game } from "../../rules/game.js";
import { InputError } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import type { Command } from "../command.js";
import { POSITION_FLAGS, positionOf } from "../position.js";
import { DRAW_RULES_FLAG, solutionAnswer, tablesOf } from "../solving.js";

/** The limit of the search that checks whether the 25-move rule turns a long win into a draw. */
const BUDGET = { nodes: 20_000_000 };

export const command: Command = {
  operands: "",
  flags: { Position: { ...POSITION_FLAGS, ...DRAW_RULES_FLAG } },
  examples: [['tablebase probe --fen "W:W32,33:B18"', "the result and the best line"]],
  run: async (call) => {
    const position = positionOf(call);
    const ignoreDrawRules = call.flags["ignoreDrawRules"] === true;
    const solve = hint(["solve"], {
      fen: makeStartFen(position),
      variant: position.variant === "international" ? undefined : position.variant,
      "ignore-draw-rules": ignoreDrawRules,
    });
    if (position.variant !== "international")
      throw new InputError(
        `the endgame tables are for international, not ${position.variant}; try ${solve}`,
      );
    if (position.pieces > MAX_TABLEBASE_PIECES) {
      throw new InputError(
        `the position has ${position.pieces} pieces, and the tables go up to ${MAX_TABLEBASE_PIECES}; try ${solve}`,
      );
    }
    const solver = new Solver(await tablesOf(position.pieces), {
      drawRules: !ignoreDrawRules,
    });
    const start = performance.now();
    const solution = solver.solve(new Game(position), BUDGET);
    return solutionAnswer(position, solution, (performance.now() - start) / 1000);
  },
};
