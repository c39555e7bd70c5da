import { buildTablebase } from "../../endgame/build.js";
import { MAX_TABLEBASE_PIECES, SMALL_TABLEBASE_PIECES } from "../../endgame/material.js";
import { tablebaseFolder } from "../../endgame/tablebase-file.js";
import { setting } from "../../input/setting.js";
import { wholeNumber } from "../../input/values.js";
import { counted, duration, size } from "../../results/wording/numbers.js";
import { CONCURRENCY } from "../../run/run-options.js";
import { sumOver } from "../../stats/counts.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { showBuildProgress } from "../solving.js";

const SETTINGS = {
  pieces: setting(wholeNumber(2, MAX_TABLEBASE_PIECES), {
    value: "N",
    about: `build the tables of up to N pieces, at most ${MAX_TABLEBASE_PIECES}`,
    default: SMALL_TABLEBASE_PIECES,
  }),
  concurrency: CONCURRENCY,
};

export const command: Command = {
  operands: "",
  flags: { Tables: SETTINGS },
  examples: [["tablebase build --pieces 5", "check the tables that are there, and build the rest"]],
  run: async (call) => {
    const { pieces, concurrency } = readFlags(SETTINGS, call);
    const start = performance.now();
    const options = { concurrency, signal: interruption(), onProgress: showBuildProgress };
    const { built, entries } = await buildTablebase(pieces, options);
    const seconds = (performance.now() - start) / 1000;
    const [folder, bytes] = [
      tablebaseFolder(),
      sumOver([...entries.values()], ({ length }) => length),
    ];
    return {
      data: { pieces, folder, built, bytes, seconds },
      text: `Built ${counted(built, "table")} in ${duration(seconds)}. All up to ${pieces} pieces are sound: ${size(bytes)} in ${folder}.`,
    };
  },
};
