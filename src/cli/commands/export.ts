import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { exportGames } from "../../arena/export.js";
import { FILTER_SETTINGS, RESULTS } from "../../arena/game-filter.js";
import { TERMINATIONS } from "../../game/ending.js";
import { codeOf, InputError } from "../../input/errors.js";
import { writeText } from "../../input/output-file.js";
import { sameFile } from "../../input/paths.js";
import { text, truth } from "../../input/values.js";
import { allRuns, findRuns } from "../../store/runs.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG, readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { counted } from "../../arena/wording/numbers.js";

const SETTINGS = {
  out: text.optional(),
  allRuns: truth.optional(),
  ...FILTER_SETTINGS,
  uncounted: truth.optional(),
  scores: truth.optional(),
  clocks: truth.optional(),
};

async function print(pieces: Iterable<string>): Promise<void> {
  await pipeline(pieces, process.stdout, { end: false }).catch((error: unknown) => {
    if (codeOf(error) !== "EPIPE") throw error;
  });
}

export const command: Command = {
  operands: "[RUN...]",
  flags: {
    Output: {
      out: {
        value: "FILE",
        about: "where to write, gzipped if it ends in .gz; standard output by default",
      },
      scores: { about: "add each move's score, depth and nodes as a comment" },
      clocks: { about: "add each move's time and clock as a comment" },
    },
    "Games (those of the latest run by default)": {
      allRuns: { about: "the games of every run" },
      engine: { value: "NAME", about: "only this player's games" },
      result: { value: "RESULT", choices: RESULTS, about: "only 2-0, 1-1, 0-2 or *" },
      termination: {
        value: "KIND",
        choices: TERMINATIONS.map((kind) => kind.replaceAll(" ", "-")),
        about: `only ${TERMINATIONS.join(", ")}`,
      },
      forfeits: { about: "only games lost by a crash, a hang, a bad move or on time" },
      since: { value: "YYYY-MM-DD", about: "only games from this day on" },
      until: { value: "YYYY-MM-DD", about: "only games up to and including this day" },
      uncounted: { about: "also the games that reports leave out: waiting, surplus and replays" },
      ...DATABASE_FLAG,
    },
  },
  examples: [
    ["export --out games.pdn", "the latest run"],
    [
      "export --all-runs --engine dev --scores --out dev.pdn.gz",
      "everything that one engine played",
    ],
  ],
  run: (call) => {
    const { out, allRuns: everyRun, ...options } = readFlags(SETTINGS, call);
    if (everyRun === true && call.operands.length > 0)
      throw new InputError("give either runs or --all-runs");
    return withDatabase(call, "read", async (store) => {
      const runs = everyRun === true ? allRuns(store) : findRuns(store, call.operands);
      const ids = runs.map(({ id }) => id);
      const { pieces, games } = exportGames(store, runs, options);
      if (out === undefined && !call.json) {
        await print(pieces);
        return { data: null, text: "" };
      }

      // JSON has standard output to itself, so the games need a file.
      const file =
        out ?? join(dirname(store.file), ids.length === 1 ? `run-${ids[0]}.pdn` : "runs.pdn");
      if (["", "-wal", "-shm"].some((ending) => sameFile(file, store.realFile + ending))) {
        throw new InputError(`${file}: that is the database; export to another file`);
      }
      await writeText(file, pieces, interruption());
      return {
        data: { file, runs: ids, games: games() },
        text: `Wrote ${counted(games(), "game")} to ${file}.`,
      };
    });
  },
};
