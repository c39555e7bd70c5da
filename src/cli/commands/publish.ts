import { join } from "node:path";
import { EXPORT_SETTINGS } from "../../export/export-games.js";
import { setting, toggle } from "../../input/setting.js";
import { fileName } from "../../input/values.js";
import { counted } from "../../results/wording/numbers.js";
import { findRun } from "../../store/runs.js";
import { INDEX_FILE } from "../../web/published/files.js";
import { publishSite, type StoredRun } from "../../web/published/publish.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, withDatabase } from "../database.js";
import { encodingFlag, readFlags, refuseUnused, warnOfUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { PROBLEMS_SETTING } from "../site.js";
import { showProgress, warn } from "../status-area.js";

const PLAY_PAGES = "Play, Analysis, Problems and Rules";

const SETTINGS = {
  out: setting(fileName, {
    value: "FOLDER",
    about: 'the folder to write or update; run-N by default, or "play" if no run is given',
  }),
  force: toggle("write into a folder that has other files, or replace the site of another run"),
  event: EXPORT_SETTINGS.event,
  site: EXPORT_SETTINGS.site,
  play: toggle(`add ${PLAY_PAGES}; without RUN, publish only these`),
  ...PROBLEMS_SETTING,
  ...encodingFlag("the file of problems"),
};

export const command: Command = {
  operands: "[RUN]",
  flags: { Folder: { ...SETTINGS, ...DATABASE_FLAG } },
  examples: [
    [
      "publish open-2027 --out site",
      "standings, rounds, every game and the PDN, for any static host",
    ],
    ["publish --play --out site", "Play, Analysis, Problems and Rules, which also work offline"],
  ],
  run: async (call) => {
    const { out, play, problems, encoding, ...settings } = readFlags(SETTINGS, call);
    if (!play) refuseUnused(call, ["problems"], "without --play");
    if (call.flags["problems"] === undefined)
      refuseUnused(call, ["encoding"], "without --problems");
    const publish = (folder: string, stored?: StoredRun): Promise<number> =>
      publishSite(folder, stored, {
        ...settings,
        play: play ? { problems, encoding, onWarning: warn } : undefined,
        signal: interruption(),
        onProgress: (written) => showProgress(() => [counted(written, "game")]),
      });
    const howToOpen = (folder: string): string =>
      play ? `Copy ${folder} to a web host.` : `Open ${join(folder, INDEX_FILE)}.`;

    if (play && call.operands.length === 0) {
      refuseUnused(call, ["event", "site"], "without a run");
      warnOfUnused(call, ["db"], "without a run");
      const folder = out ?? "play";
      const games = await publish(folder);
      return {
        data: { run: null, folder, games },
        text: `Published ${PLAY_PAGES}. ${howToOpen(folder)}`,
      };
    }
    return withDatabase(call, "read", async (database) => {
      const run = findRun(database, call.operands[0]);
      const folder = out ?? `run-${run.id}`;
      const games = await publish(folder, { database, run });
      const pages = play ? `, and ${PLAY_PAGES}` : "";
      return {
        data: { run: run.id, folder, games },
        text: `Published run ${run.id}, with ${counted(games, "game")}${pages}. ${howToOpen(folder)}`,
      };
    });
  },
};
