// `solve` and `tablebase probe`, which both prove the result of a position.

import { hasTablebase } from "../../endgame/build.js";
import { MAX_TABLEBASE_PIECES, SMALL_TABLEBASE_PIECES } from "../../endgame/material.js";
import { Solver, type Budget } from "../../endgame/solver.js";
import { millisecondsIn } from "../../engines/limit.js";
import { setting, toggle, withHelp } from "../../input/setting.js";
import { seconds, wholeNumber } from "../../input/values.js";
import { makeStartFen } from "../../notation/fen.js";
import { Game } from "../../rules/game.js";
import type { Position } from "../../rules/position.js";
import { InputError } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import type { Answer, Call, Command } from "../command.js";
import { readFlags, warnOfUnused } from "../flags.js";
import { POSITION_FLAGS, positionOf } from "../position.js";
import { solutionAnswer, tablesOf } from "../solving.js";

const SECONDS = 10;

const SETTINGS = {
  movetime: setting(seconds(0.001), { value: "SECONDS", about: "give up after this time" }),
  nodes: setting(wholeNumber(1, 1e15), { value: "N", about: "give up after N nodes" }),
  tablebase: setting(wholeNumber(0, MAX_TABLEBASE_PIECES), {
    value: "PIECES",
    about: `use the endgame tables of up to this many pieces; ${SMALL_TABLEBASE_PIECES} by default, or 5 for a position of five if they are built`,
  }),
};

const DRAW_RULES_FLAG = {
  ignoreDrawRules: toggle(
    "give the theoretical result, as if there were no 5-, 16- and 25-move rules",
  ),
};

/** Runs the solver, with the endgame tables of up to `pieces` pieces. */
async function prove(
  position: Position,
  pieces: number,
  budget: Budget,
  call: Call,
): Promise<Answer> {
  const { ignoreDrawRules } = readFlags(DRAW_RULES_FLAG, call);
  const solver = new Solver(await tablesOf(pieces), { drawRules: !ignoreDrawRules });
  const start = performance.now();
  const solution = solver.solve(new Game(position), budget);
  return solutionAnswer(position, solution, (performance.now() - start) / 1000);
}

export const solve: Command = {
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
    } = readFlags(SETTINGS, call);
    const position = positionOf(call);
    if (position.variant !== "international")
      warnOfUnused(call, ["tablebase"], `in ${position.variant}, which has no tables`);
    const inLargeTables =
      position.pieces === MAX_TABLEBASE_PIECES && hasTablebase(MAX_TABLEBASE_PIECES);
    const pieces = Math.min(
      position.pieces,
      tablebase ?? (inLargeTables ? MAX_TABLEBASE_PIECES : SMALL_TABLEBASE_PIECES),
    );
    const budget = { nodes, ms: millisecondsIn(movetime) };
    return prove(position, position.variant === "international" ? pieces : 0, budget, call);
  },
};

/** The limit of the search that checks whether the 25-move rule turns a long win into a draw. */
const PROBE_BUDGET = { nodes: 20_000_000 };

const PROBED_VARIANT = withHelp(
  POSITION_FLAGS.variant,
  'only international has tables; use "solve" for other variants',
  ["international"],
);

export const probe: Command = {
  operands: "",
  flags: { Position: { ...POSITION_FLAGS, variant: PROBED_VARIANT, ...DRAW_RULES_FLAG } },
  examples: [['tablebase probe --fen "W:W32,33:B18"', "the result and the best line"]],
  run: async (call) => {
    const position = positionOf(call);
    const instead = hint(["solve"], {
      fen: makeStartFen(position),
      variant: position.variant === "international" ? undefined : position.variant,
      "ignore-draw-rules": readFlags(DRAW_RULES_FLAG, call).ignoreDrawRules,
    });
    if (position.variant !== "international")
      throw new InputError(
        `the endgame tables are for international, not ${position.variant}; try ${instead}`,
      );
    if (position.pieces > MAX_TABLEBASE_PIECES) {
      throw new InputError(
        `the position has ${position.pieces} pieces, and the tables go up to ${MAX_TABLEBASE_PIECES}; try ${instead}`,
      );
    }
    return prove(position, position.pieces, PROBE_BUDGET, call);
  },
};
