// The settings of a run that its engines or its other settings leave without effect.

import { kindOf } from "../engines/kinds.js";
import { isTimed, LIMIT_SETTINGS, limitFrom } from "../engines/limit.js";
import type { Player } from "../engines/player.js";
import type { RunChoices } from "./run-options.js";

export const ON_WORKERS = "with --queue; give it to the workers";

/** A warning for each, whether it came from a flag, a run file or a library call. */
export function unusedChoices(
  choices: RunChoices,
  field: readonly { readonly player: Player }[],
): string[] {
  const definitions = field.map(({ player }) => player.definition);
  const limits = definitions.map(({ limit }) => limit ?? limitFrom(choices) ?? {});
  const given = new Map(Object.entries(choices));
  const unused = (keys: readonly string[], applies: boolean, when: string): string[] =>
    keys
      .filter((key) => applies && (given.get(key) ?? false) !== false)
      .map((key) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`))
      .map((flag) => `--${flag} has no effect ${when}`);
  const ownLimits = definitions.every(({ limit }) => limit !== null);
  const noProcess = !definitions.some((definition) => kindOf(definition).hasProcess);
  return [
    ...unused(Object.keys(LIMIT_SETTINGS), ownLimits, "when every engine has a limit of its own"),
    ...unused(["timeMargin"], !limits.some(isTimed), "without --tc or --movetime"),
    ...unused(["hangTimeout"], limits.every(isTimed), "with --tc or --movetime"),
    ...unused(["encoding"], choices.book === undefined, "without --book"),
    ...unused(["concurrency", "pin"], choices.queue !== undefined, ON_WORKERS),
    ...unused(
      ["log", "startupTimeout"],
      noProcess && choices.queue === undefined,
      "on built-in engines",
    ),
  ];
}
