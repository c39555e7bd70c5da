import type { CheckResult } from "../../analysis/check/checked-engine.js";
import { checkEngine } from "../../analysis/check/engine-check.js";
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

function resultText({ check, passed, detail, advice, counterexample }: CheckResult): string {
  const good = advice === null ? `${paint("ok", "good")}    ` : `${paint("WARN", "caution")}  `;
  const mark = passed ? good : paint("FAILED", "bad");
  const summary = detail === "" ? check : `${check}: ${detail}`;
  const lines = counterexample === null ? [summary] : summary.split("\n");
  if (advice !== null) lines.push(`${counterexample === null ? "to fix it" : "rule"}: ${advice}`);
  return `${mark}  ${lines.map((line) => printable(line)).join("\n        ")}\n`;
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
    const engine = await resolveEngine(spec);
    const { name } = engine.player;
    if (flags.log !== undefined) checkLogFile(flags.log);
    const log = flags.log === undefined ? undefined : conversationLog(flags.log, name);

    const checks: CheckResult[] = [];
    const warnings = new Set<string>();
    const startOptions = {
      startupMs: 1000 * flags.startupTimeout,
      log,
      onWarning: (warning: string) => void warnings.add(warning),
    };
    await checkEngine(asProgram(engine, spec), startOptions, (outcome) => {
      const detail = [outcome.detail, ...warnings].filter(Boolean).join("; ");
      const result = { ...outcome, detail };
      warnings.clear();
      checks.push(result);
      if (!call.json) process.stdout.write(resultText(result));
    });
    const failed = checks.filter(({ passed }) => !passed).length;
    const warned = checks.filter(({ passed, advice }) => passed && advice !== null).length;
    const caveat = warned === 0 ? "" : `, with ${counted(warned, "warning")}`;
    const verdict = `${name} ${failed === 0 ? "passed all" : `failed ${failed} of`} ${counted(checks.length, "check")}${caveat}.`;
    return {
      data: { engine: name, passed: failed === 0, checks },
      text: `\n${paint(verdict, failed === 0 ? "good" : "bad")}`,
      status: failed === 0 ? EXIT.done : EXIT.failed,
    };
  },
};
