// The weights file that a test may bring for its first engine. Some formats of weights can hold
// code, so the lab's own definition of the engine must allow the upload.

import { parseEngineSpec } from "../engines/definitions/resolve.js";
import { isBuiltin, shortIdentity } from "../engines/player.js";
import { parseAssignments } from "../input/values.js";
import type { PlannedEngine } from "../store/settings.js";
import { at, InputError, quoted } from "../system/errors.js";
import { labEngine } from "./catalogue.js";

/**
 * Returns the engine with the uploaded weights that have this hash. The option and the file's name
 * come from the lab's definition, never from the submission.
 */
export function withUpload(planned: PlannedEngine, hash: string): PlannedEngine {
  const { engine, changes } = parseEngineSpec(planned.spec);
  const file = labEngine(engine);
  return at(`engine ${quoted(engine)}`, () => {
    if (isBuiltin(file) || file.training?.upload !== true) {
      throw new InputError(
        "it takes no uploaded weights, because the lab's definition of it has no [training] table with upload = true",
      );
    }
    const { option, file: fileName } = file.training;
    const given = parseAssignments(changes);
    if (Object.hasOwn(given, option))
      throw new InputError(`${quoted(option)} is set by the uploaded weights; leave it out`);
    if (file.unhashed.includes(option))
      throw new InputError(
        `the lab's definition of it must not list ${quoted(option)} as unhashed`,
      );
    // The name tells this engine from the same engine with its usual weights.
    const name = given["name"] ?? `${planned.name}+${shortIdentity(hash)}`;
    return { ...planned, name, weights: { hash, option, fileName } };
  });
}
