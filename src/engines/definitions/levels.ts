// Engines with fixed levels of strength, such as `ladder:level=7`.

import { parseAssignments, read, table, wholeNumber } from "../../input/values.js";
import { InputError, quoted } from "../../system/errors.js";
import { isBuiltin } from "../player.js";
import type { EngineFile } from "./engine-file.js";

/**
 * Replaces `level` by the limit and the options of that level, which is the highest by default.
 * Nothing else may be changed, because a level must play the same wherever its name appears.
 */
export function withLevel(
  file: EngineFile,
  changes: Readonly<Record<string, string>>,
): Record<string, string> {
  const levels = isBuiltin(file) ? (file.levels ?? []) : [];
  if (levels.length === 0) return changes;
  const { name, level: written, ...others } = changes;
  const [other] = Object.keys(others);
  if (other !== undefined)
    throw new InputError(
      `its levels are fixed, so it takes only level and name, not ${quoted(other)}`,
    );
  const schema = table({ level: wholeNumber(1, levels.length).default(levels.length) });
  const { level } = read(schema, { level: written });
  return { ...parseAssignments(levels[level - 1] ?? ""), ...(name !== undefined && { name }) };
}
