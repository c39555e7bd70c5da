// Code shared by the commands that make a web site: `serve`, `lab serve` and `publish`.

import { SHIPPED_PROBLEMS } from "../analysis/problems/collection.js";
import { setting } from "../input/setting.js";
import { text, wholeNumber } from "../input/values.js";
import { LOOPBACK } from "../system/network.js";
import type { Call } from "./command.js";

export const ADDRESS_SETTINGS = {
  port: setting(wholeNumber(0, 65_535), {
    value: "N",
    about: "the port, or 0 for any free one",
    default: 8050,
  }),
  host: setting(text, {
    value: "ADDRESS",
    about: "the address to listen on, which decides who can reach the site",
    default: LOOPBACK,
  }),
};

export const PROBLEMS_SETTING = {
  problems: setting(text, {
    value: "FILE",
    repeated: "refused",
    defaultText: "the shipped one",
    about: "a PDN collection of problems",
    default: SHIPPED_PROBLEMS,
  }),
};

/** Prints the URL at once, because a command's normal output appears only when it ends. */
export function printAddress({ json }: Call, url: string, db: string): void {
  process.stdout.write(`${json ? JSON.stringify({ url, db }) : `Serving ${url} until Ctrl-C.`}\n`);
}
