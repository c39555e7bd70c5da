import { once } from "node:events";
import { existsSync } from "node:fs";
import { LIMITS } from "../../input/limits.js";
import { setting } from "../../input/setting.js";
import { wholeNumber } from "../../input/values.js";
import { isLoopback } from "../../system/network.js";
import { openSite } from "../../web/server.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, databaseOf, withDatabase } from "../database.js";
import { encodingFlag, readFlags, refuseUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { ADDRESS_SETTINGS, printAddress, PROBLEMS_SETTING } from "../site.js";
import { say, warn } from "../status-area.js";

const SETTINGS = {
  ...ADDRESS_SETTINGS,
  ...PROBLEMS_SETTING,
  threads: setting(wholeNumber(1, LIMITS.searchThreads), {
    value: "N",
    about: "the browser's search threads, for analysis and the two highest levels of Play",
    default: 1,
  }),
  ...encodingFlag("the file of problems"),
};

export const command: Command = {
  operands: "",
  flags: { Site: { ...SETTINGS, ...DATABASE_FLAG } },
  examples: [["serve", "watch runs, replay games, play and solve problems in a browser"]],
  run: async (call) => {
    const settings = readFlags(SETTINGS, call);
    if (call.flags["problems"] === undefined)
      refuseUnused(call, ["encoding"], "without --problems");
    const db = databaseOf(call);
    if (existsSync(db)) await withDatabase(call, "read", () => {});

    const stopped = once(interruption(), "abort");
    const site = await openSite({ ...settings, db, onWarning: warn });
    if (!existsSync(db))
      say(`There is no database at ${db} yet. Runs appear as soon as one is played.`);
    if (!isLoopback(settings.host)) warn("anyone who can reach this address can read the games");
    printAddress(call, site.url, db);
    await stopped;
    await site.close();
    return { text: "" };
  },
};
