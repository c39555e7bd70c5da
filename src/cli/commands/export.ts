import { dirname, join } from "node:path";
import { FILTER_SETTINGS } from "../../archive/game-filter.js";
import { EXPORT_SETTINGS, exportGames } from "../../export/export-games.js";
import { counted } from "../../results/wording/numbers.js";
import { chosenRuns } from "../../store/finding/chosen-runs.js";
import { allRuns } from "../../store/runs.js";
import { writeText } from "../../system/output-file.js";
import { print, STANDARD_STREAM } from "../../system/standard-stream.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { RUN_GAMES_FLAGS, wantsAllRuns } from "../filter-flags.js";
import { readFlags, warnOfUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { FORCE_FLAG, outFlag } from "../output.js";
import { warn } from "../status-area.js";

const SETTINGS = {
  out: outFlag("where to write, gzipped if it ends in .gz; standard output by default"),
  ...FORCE_FLAG,
  ...EXPORT_SETTINGS,
};

export const command: Command = {
  operands: "[RUN|GAME...]",
  flags: { Output: SETTINGS, ...RUN_GAMES_FLAGS },
  examples: [
    ["export --out games.pdn", "the latest run"],
    [
      "export --all-runs --engine dev --scores --out dev.pdn.gz",
      "everything that one engine played",
    ],
  ],
  run: (call) => {
    const { out, force, ...options } = readFlags({ ...SETTINGS, ...FILTER_SETTINGS }, call);
    const everyRun = wantsAllRuns(call);
    if (out === undefined && !call.json) warnOfUnused(call, ["force"], "without --out");
    return withDatabase(call, "read", async (store) => {
      const runs = everyRun ? allRuns(store) : chosenRuns(store, call.operands);
      const ids = runs.map(({ id }) => id);
      const { pieces, games } = exportGames(store, runs, options);
      const warnIfEmpty = (): void => {
        if (games() > 0) return;
        const searched = everyRun ? store.file : `run ${ids.join(", ")}`;
        warn(`no games of ${searched} match${everyRun ? "" : "; --all-runs looks in every run"}`);
      };
      if ((out ?? STANDARD_STREAM) === STANDARD_STREAM && !call.json) {
        await print(pieces);
        warnIfEmpty();
        return { data: null, text: "" };
      }

      // With `--json`, standard output is reserved for the JSON, so the games go to a file.
      const file =
        out ?? join(dirname(store.file), ids.length === 1 ? `run-${ids[0]}.pdn` : "runs.pdn");
      await writeText({ file, force }, pieces, interruption());
      warnIfEmpty();
      return {
        data: { file, runs: ids, games: games() },
        text: `Wrote ${counted(games(), "game")} to ${file}.`,
      };
    });
  },
};
