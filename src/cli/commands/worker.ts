import { availableParallelism, hostname } from "node:os";
import { checkLogFile } from "../../game/conversation-log.js";
import { expected, realNumber, seconds, text, truth } from "../../input/values.js";
import { counted } from "../../results/wording/numbers.js";
import { CONCURRENCY } from "../../run/run-options.js";
import { InputError } from "../../system/errors.js";
import type { Command } from "../command.js";
import { CONCURRENCY_FLAG, readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { StatusArea } from "../status-area.js";

const LEASE_SECONDS = 15;

const SETTINGS = {
  queue: text.optional(),
  name: text.refine((value) => value.length <= 200, expected("a short name")).default(hostname()),
  concurrency: CONCURRENCY,
  timeFactor: realNumber(0.01, 100).optional(),
  lease: seconds(0.5).default(LEASE_SECONDS),
  pin: truth.default(false),
  log: text.optional(),
};

export const command: Command = {
  operands: "[ENGINE...]",
  flags: {
    "Worker (it may run the engines in ./engines, and those named)": {
      queue: { value: "URL", about: "the Redis or Valkey server" },
      name: { value: "TEXT", about: "how reports call it; the machine's name by default" },
      ...CONCURRENCY_FLAG,
      pin: { about: "keep each game on its own cores, where the system allows it" },
      timeFactor: { value: "N", about: "stretch clocks by this much; measured by default" },
      lease: {
        value: "SECONDS",
        about: `of silence before its games go to others; ${LEASE_SECONDS} by default`,
      },
      log: { value: "FILE", about: "record the conversations with engines" },
    },
  },
  examples: [
    [
      "worker --queue redis://hub.local --concurrency 7",
      "play for whoever uses that queue, until Ctrl-C",
    ],
  ],
  run: async (call) => {
    const { queue: url, concurrency, lease, ...settings } = readFlags(SETTINGS, call);
    if (url === undefined) throw new InputError("name the server with --queue");
    if (settings.log !== undefined) checkLogFile(settings.log);
    const area = new StatusArea();
    const signal = interruption();
    const { work } = await import("../../cluster/worker.js");
    const games = await work({
      ...settings,
      url,
      threads: concurrency ?? availableParallelism(),
      threadsGiven: concurrency !== undefined,
      leaseMs: 1000 * lease,
      engines: call.operands,
      signal,
      say: (line) => area.say(line),
      warn: (message) => area.warn(message),
    });
    return { data: { name: settings.name, games }, text: `Played ${counted(games, "game")}.` };
  },
};
