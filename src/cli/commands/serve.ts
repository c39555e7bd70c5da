import { once } from "node:events";
import { existsSync } from "node:fs";
import { SHIPPED_PROBLEMS } from "../../analysis/problems/collection.js";
import { encodingName } from "../../input/encoding.js";
import { LIMITS } from "../../input/limits.js";
import { text, wholeNumber } from "../../input/values.js";
import { isLoopback } from "../../system/network.js";
import { openSite } from "../../web/server.js";
import type { Command } from "../command.js";
import { databaseOf, withDatabase } from "../database.js";
import { DATABASE_FLAG, encodingFlag, readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { ADDRESS_FLAGS, ADDRESS_SETTINGS, printAddress } from "../site.js";
import { StatusArea } from "../status-area.js";
import { refuseUnused } from "../unused-flags.js";

const SETTINGS = {
  ...ADDRESS_SETTINGS,
  problems: text.default(SHIPPED_PROBLEMS),
  threads: wholeNumber(1, LIMITS.searchThreads).default(1),
  encoding: encodingName.optional(),
};

export const command: Command = {
  operands: "",
  flags: {
    Site: {
      ...ADDRESS_FLAGS,
      problems: {
        value: "FILE",
        repeated: "refused",
        about: "a PDN collection of your own, in place of the shipped one",
      },
      threads: {
        value: "N",
        about: "search threads for the two highest levels of Play; 1 by default",
      },
      ...encodingFlag("the file of problems"),
      ...DATABASE_FLAG,
    },
  },
  examples: [["serve", "watch runs, replay games, play and solve problems in a browser"]],
  run: async (call) => {
    const settings = readFlags(SETTINGS, call);
    if (call.flags["problems"] === undefined)
      refuseUnused(call, ["encoding"], "without --problems");
    const db = databaseOf(call);
    const area = new StatusArea();
    if (existsSync(db)) await withDatabase(call, "read", () => {});

    const stopped = once(interruption(), "abort");
    const site = await openSite({ ...settings, db, onWarning: (message) => area.warn(message) });
    if (!existsSync(db))
      area.say(`There is no database at ${db} yet. Runs appear as soon as one is played.`);
    if (!isLoopback(settings.host))
      area.warn("anyone who can reach this address can read the games");
    printAddress(call, site.url, db);
    await stopped;
    await site.close();
    return { data: undefined, text: "" };
  },
};
