import type { Analysis } from "../../engines/builtin/builtin-engine.js";
import { text, wholeNumber } from "../../input/values.js";
import { makeLineText } from "../../notation/move-text.js";
import { LARGEST_SEED } from "../../openings/seeds.js";
import { duration, whole } from "../../results/wording/numbers.js";
import { scoreText } from "../../results/wording/score.js";
import { Game } from "../../rules/game.js";
import type { Position } from "../../rules/position.js";
import type { Command } from "../command.js";
import { POSITION_FLAGS, readFlags, SEARCH_FLAGS } from "../flags.js";
import { positionOf } from "../position.js";
import { DEFAULT_ENGINE, withSearcher } from "../searcher.js";

const MOST_PLIES_SHOWN = 10;

function printRow(depth: string, score: string, nodes: string, line: string): void {
  process.stdout.write(`${depth.padStart(5)}${score.padStart(12)}${nodes.padStart(15)}  ${line}\n`);
}

function printDepth(position: Position, { depth, score, nodes, line }: Analysis): void {
  if (depth === 1) printRow("Depth", "Score", "Nodes", "Line");
  const moves = makeLineText(position, line.slice(0, MOST_PLIES_SHOWN));
  printRow(String(depth), scoreText(score), whole(nodes), moves.join(" "));
}

export const command: Command = {
  operands: "",
  flags: {
    Position: POSITION_FLAGS,
    "Search (one second by default)": {
      engine: { value: "ENGINE", about: `${DEFAULT_ENGINE} by default` },
      ...SEARCH_FLAGS,
      seed: { value: "N", about: "for an engine that makes random choices; 0 by default" },
    },
  },
  examples: [
    ['analyse --fen "W:W27,28,32,37,38:B13,16,17,18,19" --depth 20', "the best move and its line"],
    ["analyse --engine material --movetime 5", "the start position, by another engine"],
  ],
  run: async (call) => {
    const flags = readFlags(
      { engine: text.default(DEFAULT_ENGINE), seed: wholeNumber(0, LARGEST_SEED).default(0) },
      call,
    );
    const position = positionOf(call);
    const onDepth = call.json ? undefined : (step: Analysis): void => printDepth(position, step);
    const { score, depth, nodes, line, ms } = await withSearcher(
      flags.engine,
      call,
      { moveMs: 1000 },
      ({ analyst, limit }) => analyst(new Game(position), limit, { seed: flags.seed, onDepth }),
    );
    const seconds = ms / 1000;

    const pv = makeLineText(position, line);
    const [move = null] = pv;
    const data = { move, score: depth === 0 ? null : score, depth, pv, nodes, seconds };
    if (move === null) return { data, text: `The game is over: ${position.turn} has no move.` };
    if (depth === 0) return { data, text: `${move}, with no search reported.` };
    const effort = `${whole(nodes)} nodes in ${duration(seconds)}`;
    return {
      data,
      text: `\nBest move ${move}: ${scoreText(score)} for ${position.turn}, after ${effort}.`,
    };
  },
};
