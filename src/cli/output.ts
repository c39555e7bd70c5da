import { setting } from "../input/setting.js";
import { truth } from "../input/values.js";
import { checkedOutput, type Output } from "../system/output-file.js";
import type { Call } from "./command.js";
import { readFlags } from "./flags.js";
import { warnOfUnused } from "./unused-flags.js";

export const FORCE_FLAG = {
  force: setting(truth, { about: "replace the file if it exists", default: false }),
};

/** Returns the checked output file of a command whose `--out` is optional. */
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
