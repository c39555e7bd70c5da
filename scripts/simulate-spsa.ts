// Measures SPSA on known optima: its default gains against those of chess, its forecast, and its
// false alarms. The results are the same on every machine.
//
//   npm run simulate:spsa -- [--runs 40]

import { parseArgs } from "node:util";
import { columns } from "../src/cli/text/table.js";
import { fixed, percent, whole } from "../src/results/wording/numbers.js";
import { FORECAST, pairsNeeded } from "../src/stats/spsa.js";
import { SPSA_DEFAULTS } from "../src/tuning/spsa.js";
import {
  bowl,
  CHESS_GAINS,
  cliff,
  five,
  nearBound,
  parametersOf,
  simulate,
  type Truth,
} from "./simulate-spsa/simulation.js";

const { values } = parseArgs({ options: { runs: { type: "string", default: "40" } } });
const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1) {
  console.error("usage: npm run simulate:spsa -- [--runs N]");
  process.exit(2);
}

const DRAWS = [0.5, 0.95];
const { pairs } = SPSA_DEFAULTS;

const weak = (start: number): Truth => bowl(start, FORECAST.cost);
const idle = (start: number): Truth => bowl(start, 0);

const LANDSCAPES = {
  weak: five(weak, 25, 75),
  strong: five((start) => bowl(start, 60), 25, 75),
  "beside a cliff": five(cliff, 15, 60),
  "weak, from near the bounds": five(weak, 5, 95),
  "best near a bound": five(nearBound, 3, 15),
  "weak, at their best": five(weak, 50),
  "beside a cliff, at their best": five(cliff, 30),
};

function show(title: string, heading: string[], rows: string[][]): void {
  console.log([title, "", ...columns([heading, ...rows], "lr"), ""].join("\n"));
}

show(
  `Normalized Elo from the best, for five parameters after ${whole(pairs)} pairs; means of ${runs} runs`,
  ["Parameters", "Draws", "Start", "Gains of chess", "Defaults", "Said to have moved"],
  Object.entries(LANDSCAPES).flatMap(([name, truths]) =>
    DRAWS.map((draws) => {
      const chess = simulate({ truths, pairs, draws, gains: CHESS_GAINS }, runs);
      const { before, after, moved } = simulate({ truths, pairs, draws }, runs);
      const costs = [before, chess.after, after].map((cost) => fixed(cost, 1));
      return [name, percent(draws, 1), ...costs, percent(moved, 1)];
    }),
  ),
);

show(
  `Weak parameters after the pairs that are forecast to leave ${FORECAST.left} normalized Elo`,
  ["Parameters", "Draws", "Pairs", "Left"],
  [1, 5, 10].flatMap((count) =>
    DRAWS.map((draws) => {
      const truths = Array.from({ length: count }, (_, index) => weak(index % 2 === 0 ? 25 : 75));
      const needed = pairsNeeded(parametersOf({ truths, pairs, draws }));
      const { after } = simulate({ truths, pairs: needed, draws }, runs);
      return [String(count), percent(draws, 1), whole(needed), fixed(after, 1)];
    }),
  ),
);

show(
  `False alarms among ${whole(50 * runs)} parameters with no effect`,
  ["Pairs", "Draws", "Said to have moved"],
  [500, 2000].flatMap((length) =>
    [...DRAWS, 0.99].map((draws) => {
      const { moved } = simulate({ truths: five(idle, 50), pairs: length, draws }, 10 * runs);
      return [whole(length), percent(draws, 1), percent(moved, 1)];
    }),
  ),
);
