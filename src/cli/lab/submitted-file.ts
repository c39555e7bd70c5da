// The run file that `lab submit` sends: a file or standard input, with the flags written into it.

import { stringify } from "smol-toml";
import { setting, withHelp } from "../../input/setting.js";
import { readSettingsInput, readSettingsText } from "../../input/text-file.js";
import { inCamelCase, parseToml } from "../../input/toml.js";
import { text } from "../../input/values.js";
import { withOverrides } from "../../run/run-file.js";
import { RUN_SETTINGS } from "../../run/run-settings.js";
import { settingsWhere } from "../../run/stored-settings.js";
import { at } from "../../system/errors.js";
import { STANDARD_STREAM } from "../../system/standard-stream.js";
import type { Call } from "../command.js";
import { readFlags } from "../flags.js";

/** The flags of `match` that a test may set. */
export const TEST_FLAGS = {
  ...settingsWhere(RUN_SETTINGS, ({ inLab = false }) => inLab),
  book: setting(text, { value: "NAME", about: "one of the lab's opening books" }),
  name: withHelp(RUN_SETTINGS.name, "a name for the test"),
};

export interface SubmittedFile {
  /** Where the settings came from, for error messages. */
  readonly place: string;
  readonly text: string;
  readonly settings: Record<string, unknown>;
}

export async function submittedFile(call: Call): Promise<SubmittedFile> {
  // Check the flags here, so that an error names the flag and not a key of the file.
  readFlags(TEST_FLAGS, call);
  const flags = Object.entries(call.flags).filter(([key]) => Object.hasOwn(TEST_FLAGS, key));

  const [path = ""] = call.operands;
  const place = path === STANDARD_STREAM ? "standard input" : path;
  const source = path === STANDARD_STREAM ? await readSettingsInput() : readSettingsText(path);
  const toml = parseToml(source, (line) => `${place}:${line}`);
  const written = at(place, () => inCamelCase(toml));
  // Without flags, the text is sent as it is, which keeps its comments.
  if (flags.length === 0) return { place, text: source, settings: written };

  // A flag that is given without its optional value, such as `--resign`, is `true` in a file.
  const overrides = Object.fromEntries(flags.map(([key, value]) => [key, value === "" || value]));
  const settings = at(place, () => withOverrides(written, overrides));
  return { place: `${place} with its flags`, text: stringify(settings), settings };
}
