import { setting, toggle, type OptionalSetting } from "../input/setting.js";
import { text } from "../input/values.js";
import { checkedOutput, type Output } from "../system/output-file.js";
import type { Call } from "./command.js";
import { readFlags, warnOfUnused } from "./flags.js";

export const FORCE_FLAG = {
  force: toggle("replace the file if it exists"),
};

/** Declares `--out` for a file that may also be `-`, which means standard output. */
export function outFlag(about: string): OptionalSetting<string> {
  return setting(text, { value: "FILE", prints: true, about });
}

/** Checks and returns the output file, for a command whose `--out` is optional. */
export function outputOf(
  call: Call,
  file: string | undefined,
  inputs?: Output["inputs"],
): Output | undefined {
  const { force } = readFlags(FORCE_FLAG, call);
  if (file !== undefined) return checkedOutput({ file, force, inputs });
  warnOfUnused(call, ["force"], "without --out");
  return undefined;
}
