import { hasTablebase } from "../../endgame/build.js";
import { MAX_TABLEBASE_PIECES, SMALL_TABLEBASE_PIECES } from "../../endgame/material.js";
import { Solver } from "../../endgame/solver.js";
import { millisecondsIn } from "../../engines/limit.js";
import { setting } from "../../input/setting.js";
import { seconds, wholeNumber } from "../../input/values.js";
import { Game } from "../../rules/game.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { POSITION_FLAGS, positionOf } from "../position.js";
import { DRAW_RULES_FLAG, solutionAnswer, tablesOf } from "../solving.js";
import { warnOfUnused } from "../unused-flags.js";

const SECONDS = 10;

const SETTINGS = {
  movetime: setting(seconds(0.001), { value: "SECONDS", about: "give up after so long" }),
  nodes: setting(wholeNumber(1, 1e15), { value: "N", about: "give up after so many nodes" }),
  tablebase: setting(wholeNumber(0, MAX_TABLEBASE_PIECES), {
    value: "PIECES",
    about: `the tables to use; ${SMALL_TABLEBASE_PIECES} by default, or 5 for a position of five if they are built`,
  }),
};

export const command: Command = {
  operands: "",
  flags: {
    Position: { ...POSITION_FLAGS, ...DRAW_RULES_FLAG },
    [`Budget (${SECONDS} seconds by default)`]: SETTINGS,
  },
  examples: [
    [
      'solve --fen "W:W27,32,37,38:B16,17,18,19" --movetime 5',
      "a proved result with its line, or unknown",
    ],
  ],
  run: async (call) => {
    const {
      nodes,
      movetime = nodes === undefined ? SECONDS : Infinity,
      tablebase,
      ignoreDrawRules,
    } = readFlags({ ...SETTINGS, ...DRAW_RULES_FLAG }, call);
    const position = positionOf(call);
    if (position.variant !== "international")
      warnOfUnused(call, ["tablebase"], `in ${position.variant}, which has no tables`);
    const inLargeTables =
      position.pieces === MAX_TABLEBASE_PIECES && hasTablebase(MAX_TABLEBASE_PIECES);
    const pieces = Math.min(
      position.pieces,
      tablebase ?? (inLargeTables ? MAX_TABLEBASE_PIECES : SMALL_TABLEBASE_PIECES),
    );
    const solver = new Solver(await tablesOf(position.variant === "international" ? pieces : 0), {
      drawRules: !ignoreDrawRules,
    });
    const start = performance.now();
    const solution = solver.solve(new Game(position), { nodes, ms: millisecondsIn(movetime) });
    return solutionAnswer(position, solution, (performance.now() - start) / 1000);
  },
};
