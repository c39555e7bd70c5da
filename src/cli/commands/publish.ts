import { join } from "node:path";
import { EXPORT_SETTINGS } from "../../export/export-games.js";
import { setting, toggle } from "../../input/setting.js";
import { fileName } from "../../input/values.js";
import { counted } from "../../results/wording/numbers.js";
import { findRun } from "../../store/runs.js";
import { publishRun } from "../../web/published/publish.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { showProgress } from "../status-area.js";

const SETTINGS = {
  out: setting(fileName, {
    value: "FOLDER",
    about: "run-N by default; the site of the same run is brought up to date",
  }),
  force: toggle("write into a folder that has other files, or replace the site of another run"),
  event: EXPORT_SETTINGS.event,
  site: EXPORT_SETTINGS.site,
};

export const command: Command = {
  operands: "[RUN]",
  flags: { Folder: { ...SETTINGS, ...DATABASE_FLAG } },
  examples: [
    [
      "publish open-2027 --out site",
      "standings, rounds, every game and the PDN, for any static host",
    ],
  ],
  run: (call) => {
    const { out, ...settings } = readFlags(SETTINGS, call);
    return withDatabase(call, "read", async (store) => {
      const run = findRun(store, call.operands[0]);
      const folder = out ?? `run-${run.id}`;
      const games = await publishRun(store, run, folder, {
        ...settings,
        signal: interruption(),
        onProgress: (written) => showProgress(() => [counted(written, "game")]),
      });
      return {
        data: { run: run.id, folder, games },
        text: `Published run ${run.id}, with ${counted(games, "game")}. Open ${join(folder, "index.html")}.`,
      };
    });
  },
};
