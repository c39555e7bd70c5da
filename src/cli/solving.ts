// Code shared by the commands that use the solver or the endgame tables.

import { openTablebase, type BuildOptions } from "../endgame/build.js";
import type { Solution } from "../endgame/solver.js";
import type { Tablebase } from "../endgame/tablebase.js";
import { makeLineText } from "../notation/move-text.js";
import { firstPlyOf, makeMovetext } from "../notation/pdn-writer.js";
import { counted, percent } from "../results/wording/numbers.js";
import type { Position } from "../rules/position.js";
import type { Answer } from "./command.js";
import { clearProgress, showProgress } from "./status-area.js";
import { blocks, paragraph } from "./text/table.js";

export const showBuildProgress: BuildOptions["onProgress"] = ({ built, of, share }) =>
  showProgress(() => [`building endgame tables: ${built} of ${of}, ${percent(share, 1)}`]);

export function tablesOf(pieces: number): Promise<Tablebase> {
  return openTablebase(pieces, { onProgress: showBuildProgress }).finally(clearProgress);
}

export function numbered(position: Position, line: readonly string[]): string {
  return makeMovetext(line.join(" "), [], firstPlyOf(position.turn));
}

export function solutionAnswer(
  position: Position,
  { result, line: moves, nodes }: Solution,
  seconds: number,
): Answer {
  const line = makeLineText(position, moves);
  const decisive = result === "win" || result === "loss";
  const mover = position.turn === "white" ? "White" : "Black";
  const length = counted(line.length, "ply");
  const verdicts = {
    win: `${mover} wins in ${length}.`,
    loss: `${mover} loses in ${length}.`,
    draw: "It is a draw.",
    unknown: `Unknown: no proof in ${counted(nodes, "node")}.`,
  };
  return {
    data: { result, plies: decisive ? line.length : null, line, nodes, seconds },
    text: blocks([verdicts[result]], paragraph(numbered(position, line))),
  };
}
