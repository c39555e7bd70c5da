import { checkEngine, type CheckResult } from "../../analysis/engine-check.js";
import { resolveEngine } from "../../engines/definitions/resolve.js";
import { STARTUP_SECONDS } from "../../engines/external/external-engine.js";
import { asProgram } from "../../engines/serve/as-program.js";
import { checkLogFile, conversationLog } from "../../game/conversation-log.js";
import { setting } from "../../input/setting.js";
import { seconds, text } from "../../input/values.js";
import { counted } from "../../results/wording/numbers.js";
import { EXIT, type Command } from "../command.js";
import { readFlags } from "../flags.js";
import { paint, printable } from "../text/line.js";

function resultText({ check, passed, detail, advice }: CheckResult): string {
  const mark = passed ? `${paint("ok", "good")}    ` : paint("FAILED", "bad");
  const line = `${mark}  ${printable(detail === "" ? check : `${check}: ${detail}`)}`;
  return advice === null ? `${line}\n` : `${line}\n        to fix it: ${advice}\n`;
}

const SETTINGS = {
  startupTimeout: setting(seconds(0.001), {
    value: "SECONDS",
    about: "how long to wait for the engine to start",
    default: STARTUP_SECONDS,
  }),
  log: setting(text, {
    value: "FILE",
    about: "append all messages to and from the engine to this file",
  }),
};

export const command: Command = {
  operands: "ENGINE",
  flags: { Check: SETTINGS },
  examples: [
    [
      "engine check engines/mine.toml --log talk.log",
      "check a definition before you use it in a match",
    ],
  ],
  run: async (call) => {
    const flags = readFlags(SETTINGS, call);
    const [spec = ""] = call.operands;
    const { name, definition } = (await resolveEngine(spec)).player;
    if (flags.log !== undefined) checkLogFile(flags.log);
    const log = flags.log === undefined ? undefined : conversationLog(flags.log, name);

    const checks: CheckResult[] = [];
    const warnings = new Set<string>();
    const startOptions = {
      variant: "international",
      startupMs: 1000 * flags.startupTimeout,
      log,
      onWarning: (warning: string) => void warnings.add(warning),
    } as const;
    await checkEngine(asProgram(definition, spec), startOptions, (outcome) => {
      const detail = [outcome.detail, ...warnings].filter(Boolean).join("; ");
      const result = { ...outcome, detail };
      warnings.clear();
      checks.push(result);
      if (!call.json) process.stdout.write(resultText(result));
    });
    const failed = checks.filter(({ passed }) => !passed).length;
    const verdict = `${name} ${failed === 0 ? "passed all" : `failed ${failed} of`} ${counted(checks.length, "check")}.`;
    return {
      data: { engine: name, passed: failed === 0, checks },
      text: `\n${paint(verdict, failed === 0 ? "good" : "bad")}`,
      status: failed === 0 ? EXIT.done : EXIT.failed,
    };
  },
};
