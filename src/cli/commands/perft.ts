import { LIMITS } from "../../input/limits.js";
import { setting, toggle } from "../../input/setting.js";
import { wholeNumber } from "../../input/values.js";
import { makeMoveText } from "../../notation/move-text.js";
import { duration, millions, whole } from "../../results/wording/numbers.js";
import { optimiseRulesKernel } from "../../rules/kernel-file.js";
import { perft, type Position } from "../../rules/position.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { POSITION_FLAGS, positionOf } from "../position.js";
import { blocks, columns } from "../text/table.js";

function divided(position: Position, depth: number): { move: string; count: number }[] {
  return position.legalMoves().map((move) => ({
    move: makeMoveText(position, move),
    count: depth === 1 ? 1 : perft(position.play(move), depth - 1),
  }));
}

const SETTINGS = {
  depth: setting(wholeNumber(1, LIMITS.depth), {
    value: "N",
    about: "the length of the sequences, in plies",
    default: 9,
  }),
  divide: toggle("also count by first move, to find where two move generators differ"),
};

export const command: Command = {
  operands: "",
  flags: { Count: { ...SETTINGS, ...POSITION_FLAGS } },
  examples: [
    ["perft --depth 10", "from the start"],
    ['perft --depth 4 --fen "W:WK46:B24,28,33,34" --divide', "from a position, move by move"],
  ],
  run: (call) => {
    const { depth, divide } = readFlags(SETTINGS, call);
    optimiseRulesKernel();
    const position = positionOf(call);
    let seconds = 0;
    const counts = Array.from({ length: depth }, (_, index) => {
      const start = performance.now();
      const count = perft(position, index + 1);
      seconds = (performance.now() - start) / 1000;
      return count;
    });

    const moves = divide ? divided(position, depth) : null;
    const rows = counts.map((count, index) => [String(index + 1), whole(count)]);
    const text = blocks(
      columns([["Depth", "Leaves"], ...rows], "r"),
      columns(moves?.map(({ move, count }) => [move, whole(count)]) ?? [], "lr"),
      [
        `Depth ${depth} took ${duration(seconds)}: ${millions((counts.at(-1) ?? 0) / seconds)} leaves/s.`,
      ],
    );
    return { data: { counts, seconds, moves }, text };
  },
};
