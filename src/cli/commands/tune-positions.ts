import { text, truth } from "../../input/values.js";
import { counted } from "../../results/wording/numbers.js";
import { InputError } from "../../system/errors.js";
import { refuseOverwrite, writeText } from "../../system/output-file.js";
import { labelledPositions, makePositionLine } from "../../tuning/labelled-positions.js";
import { chooseGames, trainingGames } from "../../tuning/training-games.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG, FORCE_FLAG, readFlags, VARIANT_FLAG } from "../flags.js";
import { interruption } from "../interrupt.js";
import { GAME_CHOICE_SETTINGS, RUNS_FLAG } from "../tuning.js";

export const command: Command = {
  operands: "",
  flags: {
    Positions: {
      out: {
        value: "FILE",
        prints: true,
        about: 'gets a line "RESULT GROUP FEN" for each; gzipped if it ends in .gz',
      },
      ...FORCE_FLAG,
      ...RUNS_FLAG,
      ...VARIANT_FLAG,
      ...DATABASE_FLAG,
    },
  },
  examples: [["tune positions --out positions.txt", "for your own program to turn into features"]],
  run: (call) => {
    const {
      out: file,
      force,
      runs,
      variant,
    } = readFlags(
      { out: text.optional(), force: truth.default(false), ...GAME_CHOICE_SETTINGS },
      call,
    );
    if (file === undefined) throw new InputError("name the file to write with --out");
    refuseOverwrite(file, force);
    return withDatabase(call, "read", async (store) => {
      const games = trainingGames(store, chooseGames(store, runs, variant));
      let positions = 0;
      function* lines(): Generator<string> {
        for (const position of labelledPositions(games)) {
          positions++;
          yield makePositionLine(position);
        }
      }
      await writeText(file, lines(), interruption());
      return {
        data: { file, positions },
        text: `Wrote ${counted(positions, "position")} to ${file}.`,
      };
    });
  },
};
