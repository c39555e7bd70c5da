import { availableParallelism, hostname } from "node:os";
import { checkLogFile } from "../../game/conversation-log.js";
import { setting, toggle } from "../../input/setting.js";
import { expected, realNumber, seconds, text } from "../../input/values.js";
import { counted } from "../../results/wording/numbers.js";
import { CONCURRENCY } from "../../run/run-options.js";
import { InputError } from "../../system/errors.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { interruption } from "../interrupt.js";
import { say, warn } from "../status-area.js";

const NAME = text.refine((value) => value.length <= 200, expected("a short name"));

const SETTINGS = {
  queue: setting(text, { value: "URL", about: "the Redis or Valkey server" }),
  name: setting(NAME, {
    value: "TEXT",
    defaultText: "the machine's name",
    about: "the worker's name in reports",
    default: hostname(),
  }),
  concurrency: CONCURRENCY,
  pin: toggle("keep each game on its own cores, where the system allows it"),
  timeFactor: setting(realNumber(0.01, 100), {
    value: "N",
    about: "multiply time limits by N; by default, N comes from this machine's measured speed",
  }),
  lease: setting(seconds(0.5), {
    value: "SECONDS",
    about: "if this worker is silent for this long, other workers get its games",
    default: 15,
  }),
  log: setting(text, {
    value: "FILE",
    about: "append all messages to and from external engines to this file",
  }),
};

export const command: Command = {
  operands: "[ENGINE...]",
  flags: { "Worker (it may run the engines in ./engines and those given as operands)": SETTINGS },
  examples: [
    ["worker --queue redis://hub.local --concurrency 7", "play games from that queue until Ctrl-C"],
  ],
  run: async (call) => {
    const { queue: url, concurrency, lease, ...settings } = readFlags(SETTINGS, call);
    if (url === undefined) throw new InputError("name the server with --queue");
    if (settings.log !== undefined) checkLogFile(settings.log);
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
      say,
      warn,
    });
    return { data: { name: settings.name, games }, text: `Played ${counted(games, "game")}.` };
  },
};
