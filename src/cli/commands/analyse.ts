import { analyse, ANALYSIS_SETTINGS, type AnalysisReport } from "../../analysis/analyse.js";
import { SEARCH_LIMITS } from "../../engines/limit.js";
import { setting } from "../../input/setting.js";
import { text } from "../../input/values.js";
import { duration, whole } from "../../results/wording/numbers.js";
import { scoreText } from "../../results/wording/score.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { POSITION_FLAGS, positionOf } from "../position.js";
import { searcherOf } from "../searcher.js";

const MAX_PLIES_SHOWN = 10;

const SETTINGS = {
  ...ANALYSIS_SETTINGS,
  log: setting(text, {
    value: "FILE",
    about: "append all messages to and from an external engine to this file",
  }),
};

function printRow(depth: string, score: string, nodes: string, line: string): void {
  process.stdout.write(`${depth.padStart(5)}${score.padStart(12)}${nodes.padStart(15)}  ${line}\n`);
}

function printDepth({ depth, score, nodes, pv }: AnalysisReport): void {
  if (depth === 1) printRow("Depth", "Score", "Nodes", "Line");
  const line = pv.slice(0, MAX_PLIES_SHOWN).join(" ");
  printRow(String(depth), score === null ? "" : scoreText(score), whole(nodes ?? 0), line);
}

export const command: Command = {
  operands: "",
  flags: {
    Position: POSITION_FLAGS,
    "Search (one second by default)": { ...SETTINGS, ...SEARCH_LIMITS },
  },
  examples: [
    ['analyse --fen "W:W27,28,32,37,38:B13,16,17,18,19" --depth 20', "the best move and its line"],
    ["analyse --engine material --movetime 5", "the start position, by another engine"],
  ],
  run: async (call) => {
    const { engine, seed, log } = readFlags(SETTINGS, call);
    const position = positionOf(call);
    const request = { ...searcherOf(engine, call), seed, log };
    const data = await analyse(position, request, call.json ? undefined : printDepth);

    const { move, score, nodes, seconds } = data;
    if (move === null) return { data, text: `The game is over: ${position.turn} has no move.` };
    if (score === null) return { data, text: `${move}, with no score reported.` };
    const effort = `${nodes === null ? "" : `${whole(nodes)} nodes in `}${duration(seconds)}`;
    return {
      data,
      text: `\nBest move ${move}: ${scoreText(score)} for ${position.turn}, after ${effort}.`,
    };
  },
};
