// The page that lists the keys of a run file, and where each one may be set.

import { command as resume } from "../../src/cli/commands/resume.js";
import { flagName, type Flag } from "../../src/input/flag.js";
import { BISECT_SETTINGS } from "../../src/jobs/kinds/bisect.js";
import { ROUNDS_SETTINGS } from "../../src/jobs/kinds/rounds.js";
import { SPSA_SETTINGS } from "../../src/jobs/kinds/spsa.js";
import { TEST_SETTINGS } from "../../src/lab/test-settings.js";
import { FOR_ALL_STAGES } from "../../src/run/run-file.js";
import { DEFAULTS } from "../../src/run/run-options.js";
import {
  RUN_SETTINGS,
  SELFPLAY_SETTINGS,
  TOURNAMENT_SETTINGS,
} from "../../src/run/run-settings.js";
import { code, helpOf, table } from "./markdown.js";

const INTRODUCTION = `A [run file](runs.md) is a TOML file for \`--config\` or \`lab submit\`. Most of
its keys are the flags of the same name. You can write \`time-margin\` also as \`time_margin\` or
\`timeMargin\`. A value that is not a plain number, \`true\` or \`false\` needs quotes, as in
\`tc = "10+0.1"\`.

The last three columns say where else a key is allowed:

- **Stage:** a \`[[stage]]\` table may set it. The other keys go above the first stage.
- **Resume:** \`damarena resume\` may change it, with the flag of the same name.
- **Lab:** a test that is submitted to a [lab](lab.md) may set it.`;

/** The keys that are not flags. */
const FILE_KEYS = {
  engines: { value: '["ENGINE", ...]', about: "the engines, written as on the command line" },
  kind: {
    value: "NAME",
    about:
      "the command that the file is for, which is checked if given; in a lab, the kind of test, which is match by default",
  },
};

/** A lab cannot read the file that `--params` names, so a test has the tables itself. */
const PARAMS_KEY = {
  value: "[params.NAME]",
  about: "a table for each option to tune, as in the file for --params",
};

const HEADING = ["Key", "Value", "Meaning and default"];

/** A lab reads `kind` and `name` before the settings. */
const LAB_KEYS = ["kind", "name", ...Object.keys({ ...TEST_SETTINGS, ...SELFPLAY_SETTINGS })];

/** The `--db` of `resume` finds the run, and does not change it. */
const RESUME_KEYS = Object.values(resume.flags)
  .flatMap((flags) => Object.keys(flags))
  .filter((key) => key !== "db");

function valueOf({ value, bare = false }: Flag): string {
  if (value === undefined) return "`true` or `false`";
  return bare ? `\`true\`, \`false\` or ${code(value)}` : code(value);
}

function cellsOf(key: string, flag: Flag): string[] {
  return [code(flagName(key)), valueOf(flag), helpOf(flag)];
}

function tableOf(settings: Readonly<Record<string, Flag>>): string {
  const rows = Object.entries(settings).map(([key, flag]) => {
    const allowed = [
      !FOR_ALL_STAGES.includes(key),
      RESUME_KEYS.includes(key),
      LAB_KEYS.includes(key),
    ];
    return [...cellsOf(key, flag), ...allowed.map((isAllowed) => (isAllowed ? "yes" : "no"))];
  });
  return table([...HEADING, "Stage", "Resume", "Lab"], rows);
}

/** A lab's test names its engine in `engines`, so the setting `engine` is no key. */
function labSection(kind: string, settings: Readonly<Record<string, Flag>>): string[] {
  const rows = Object.entries(settings)
    .filter(([key]) => key !== "engine")
    .map(([key, flag]) => cellsOf(key, flag));
  return [`### ${code(`kind = "${kind}"`)}`, table(HEADING, rows)];
}

/** Returns the page as a list of Markdown blocks. */
export function runFileKeysPage(): string[] {
  const { stepPairs, quick, verify } = SPSA_SETTINGS;
  return [
    "# Run-file keys",
    INTRODUCTION,
    "## Every run",
    `Without a length, a run plays ${DEFAULTS.pairs} pairs, or until its SPRT decides. Without a search limit, engines search ${DEFAULTS.nodes} nodes for each move.`,
    tableOf({ ...FILE_KEYS, ...RUN_SETTINGS }),
    "## Tournaments",
    tableOf(TOURNAMENT_SETTINGS),
    "## Self-play",
    tableOf(SELFPLAY_SETTINGS),
    "## Other tests in a lab",
    "These kinds of test take further keys, and have no stages.",
    ...labSection("spsa", { params: PARAMS_KEY, stepPairs, quick, verify }),
    ...labSection("rounds", ROUNDS_SETTINGS),
    ...labSection("bisect", BISECT_SETTINGS),
  ];
}
