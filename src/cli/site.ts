// What `serve` and `lab serve` have in common.

import { text, wholeNumber } from "../input/values.js";
import { LOOPBACK } from "../system/network.js";
import type { Call, Flags } from "./command.js";

const PORT = 8050;

export const ADDRESS_SETTINGS = {
  host: text.default(LOOPBACK),
  port: wholeNumber(0, 65_535).default(PORT),
};

export const ADDRESS_FLAGS: Flags = {
  port: { value: "N", about: `${PORT} by default; 0 takes a free one` },
  host: { value: "ADDRESS", about: `${LOOPBACK} by default, which only this machine can reach` },
};

/** The address is wanted while the server runs, so it cannot wait to be the command's answer. */
export function printAddress({ json }: Call, url: string, db: string): void {
  process.stdout.write(`${json ? JSON.stringify({ url, db }) : `Serving ${url} until Ctrl-C.`}\n`);
}
