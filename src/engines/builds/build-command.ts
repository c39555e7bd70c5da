import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { LIMITS } from "../../input/limits.js";
import { whileBuilding } from "../../system/build-gate.js";
import { atAsync, InputError, quoted } from "../../system/errors.js";
import { noteProgress, withProgressNotes } from "../../system/progress-notes.js";
import { runLogged } from "../external/logged-command.js";

const EXCERPT_LINES = 8;
const MAX_LINE_LENGTH = 300;

/** Matches an error line from a compiler, a linker, make, CMake, a shell or an interpreter. */
const ERROR_LINE =
  /\berror( ?[A-Z]+\d+|\[\w+\])? ?:|^\w*Error\b|^CMake Error|^\[ERROR\]|undefined reference to|multiple definition of|^Undefined symbols|cannot find -l|: (command )?not found$|^\S*make\S*: .*(\*\*\* No |No such file)/i;
/** Matches a warning or quoted source code. These are not errors, even if they contain "error". */
const OTHER_LINE = /: (warning|note):|^\s*\d* \|/;

export interface BuildCommand {
  /** The command and its arguments, which are passed as they are, without a shell. */
  readonly build: readonly string[];
  readonly buildTimeout?: number;
  /** The name of what is being built, for progress messages. */
  readonly label: string;
  readonly cwd: string;
  readonly log: string;
  readonly signal?: AbortSignal;
}

function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== "")
    .map((line) => line.slice(0, MAX_LINE_LENGTH));
}

/** Returns a few lines starting at the log's first error, or its last lines if it has none. */
function excerptOf(log: string): string[] {
  const lines = linesOf(log);
  const first = lines.findIndex((line) => ERROR_LINE.test(line) && !OTHER_LINE.test(line));
  return first < 0 ? lines.slice(-EXCERPT_LINES) : lines.slice(first, first + EXCERPT_LINES);
}

export async function runBuild(request: BuildCommand): Promise<void> {
  const { build, buildTimeout = LIMITS.buildSeconds, label, cwd, log, signal } = request;
  const [command = "", ...args] = build;
  let lastOutput = "";
  const run = (): Promise<string | undefined> => {
    noteProgress(`Building ${label}. The log is ${log}`);
    const stillBuilding = (seconds: number): string =>
      [`Still building ${label}, after ${seconds} s`, ...linesOf(lastOutput).slice(-1)].join(": ");
    return withProgressNotes(stillBuilding, () =>
      runLogged({
        // Make and some scripts read the current folder from PWD, so they must not inherit our
        // value.
        launch: { command, args, cwd, settings: {}, values: {}, env: { PWD: cwd } },
        limitSeconds: buildTimeout,
        limitSetting: "buildTimeout in its definition",
        log,
        maxLogBytes: LIMITS.buildLogBytes,
        signal,
        reader: () => (piece) => (lastOutput = piece),
      }),
    );
  };
  await atAsync(`the build ${quoted(build.join(" "))} failed`, async () => {
    const failure = await whileBuilding(run, signal);
    signal?.throwIfAborted();
    if (failure === undefined) return;
    const excerpt = excerptOf(readFileSync(log, "utf8"));
    throw new InputError([failure, ...excerpt, `The whole log is in ${log}`].join("\n"));
  });
}
