import { analyse, ANALYSIS_SETTINGS, PLY, type AnalysisReport } from "../../analysis/analyse.js";
import { analysedGame } from "../../analysis/analysed-game.js";
import { SEARCH_LIMITS } from "../../engines/limit.js";
import { REASONS } from "../../game/ending.js";
import { setting } from "../../input/setting.js";
import { text } from "../../input/values.js";
import { counted, duration, whole } from "../../results/wording/numbers.js";
import { scoreText } from "../../results/wording/score.js";
import { asTyped, type Command } from "../command.js";
import { DATABASE_FLAG } from "../database.js";
import { readFlags, warnOfUnused } from "../flags.js";
import { POSITION_FLAGS } from "../position.js";
import { searcherOf } from "../searcher.js";
import { blocks, columns } from "../text/table.js";

const MAX_PLIES_SHOWN = 10;

const GAME_FLAGS = {
  ...POSITION_FLAGS,
  ply: PLY,
  moves: setting(text, {
    value: "MOVES",
    about: 'moves to play from that position first, such as "32-28 19-23"',
  }),
  ...DATABASE_FLAG,
};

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

function linesTable({ lines }: AnalysisReport): string[] {
  if (lines.length < 2) return [];
  const rows = lines.map(({ score, pv }, index) => [
    String(index + 1),
    scoreText(score ?? 0),
    pv.slice(0, MAX_PLIES_SHOWN).join(" "),
  ]);
  return columns([["Rank", "Score", "Line"], ...rows], "rrl");
}

export const command: Command = {
  operands: "[GAME]",
  flags: {
    Position: GAME_FLAGS,
    "Search (one second by default)": { ...SETTINGS, ...SEARCH_LIMITS },
  },
  examples: [
    ['analyse --fen "W:W27,28,32,37,38:B13,16,17,18,19" --depth 20', "the best move and its line"],
    ["analyse 1/0/17 --ply 30 --lines 3", "the three best moves in a stored game, after 30 plies"],
    ["analyse --engine material --movetime 5", "the start position, by another engine"],
  ],
  run: async (call) => {
    const { engine, ...settings } = readFlags(SETTINGS, call);
    const [id] = call.operands;
    if (id === undefined) warnOfUnused(call, ["db"], "without a stored game");
    const choice = readFlags(GAME_FLAGS, call);
    // A stored game has its own variant, which the flag's default must not contradict.
    const variant = call.flags["variant"] === undefined ? undefined : choice.variant;
    const game = await analysedGame({ ...choice, game: id, variant }, asTyped);
    const request = { ...searcherOf(engine, call), ...settings };
    const data = await analyse(game, request, call.json ? undefined : printDepth);

    const { position } = game;
    const { move, score, drawnBy, nodes, seconds } = data;
    if (drawnBy !== null)
      return { data, text: `The game is over: it is drawn by ${REASONS[drawnBy].words}.` };
    if (move === null) return { data, text: `The game is over: ${position.turn} has no move.` };
    if (score === null) return { data, text: `${move}, with no score reported.` };
    const effort = `${nodes === null ? "" : `${counted(nodes, "node")} in `}${duration(seconds)}`;
    const best = `Best move ${move}: ${scoreText(score)} for ${position.turn}, after ${effort}.`;
    return { data, text: `\n${blocks(linesTable(data), [best])}` };
  },
};
