import { truth } from "../input/values.js";
import { checkedOutput, type Output } from "../system/output-file.js";
import type { Call } from "./command.js";
import { readFlags } from "./flags.js";
import { warnOfUnused } from "./unused-flags.js";

/** The output of a command whose `--out` is optional. */
export function outputOf(
  call: Call,
  file: string | undefined,
  inputs?: Output["inputs"],
): Output | undefined {
  const { force } = readFlags({ force: truth.default(false) }, call);
  if (file !== undefined) return checkedOutput({ file, force, inputs });
  warnOfUnused(call, ["force"], "without --out");
  return undefined;
}
