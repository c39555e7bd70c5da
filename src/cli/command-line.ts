// From the words typed to an exit status: finding the command, checking its flags, printing its answer.
//
// yargs parses the words and prints the help. Its strict mode is not used, because its complaints do
// not say what to do: "Unknown argument: ndoes" where ours suggests --nodes, and "got 1, need at
// least 2" where ours names the missing operand. Values are checked by the zod schemas that also
// check run files and library calls, so that all three get the same complaint.

import yargs, { type Argv } from "yargs";
import { unknownName } from "../input/suggestions.js";
import { LockedOut } from "../store/trouble.js";
import { codeOf, InputError, messageOf, quoted, RunError, shortageOf } from "../system/errors.js";
import { packageVersion } from "../system/package.js";
import { printProgressNotesWith } from "../system/progress-notes.js";
import { NOT_A_FILE, STANDARD_STREAM } from "../system/standard-stream.js";
import { COMMANDS, HEADINGS, type CommandList } from "./command-list.js";
import { COMMON_FLAGS, EXIT, flagName, type Call, type Command, type Flags } from "./command.js";
import { COMPLETE } from "./completion/scripts.js";
import { flagValue, printsFile } from "./flag-values.js";
import { wasInterrupted } from "./interrupt.js";
import { StatusArea } from "./status-area.js";
import { printable } from "./text/printable.js";

// The published types lag behind yargs itself.
declare module "yargs" {
  interface Argv {
    usageConfiguration(configuration: { "hide-types": boolean }): this;
  }
}

type Parsed = Readonly<Record<string, unknown>> & { readonly _: readonly (string | number)[] };

function declareFlags(parser: Argv, heading: string, flags: Flags): void {
  for (const [key, { about, value, bare }] of Object.entries(flags)) {
    const takes = value !== undefined;
    parser.option(flagName(key), {
      describe: takes ? `${value}: ${about}` : about,
      group: `${heading}:`,
      type: takes ? "string" : "boolean",
      nargs: takes && bare !== true ? 1 : undefined,
    });
  }
}

function checkOperands(path: string, command: Command, operands: readonly string[]): void {
  const words = command.operands.split(" ").filter(Boolean);
  const missing = words.filter((word) => !word.startsWith("["))[operands.length];
  const extra = command.operands.includes("...") ? undefined : operands[words.length];
  const usage = `usage: damarena ${path} ${command.operands}`.trim();
  if (missing !== undefined)
    throw new InputError(`${missing.replace("...", "")} is missing; ${usage}`);
  if (extra !== undefined) throw new InputError(`unexpected argument ${quoted(extra)}; ${usage}`);
  if (/FILE|BOOK/.test(command.operands) && operands.includes(STANDARD_STREAM))
    throw new InputError(NOT_A_FILE);
}

function callOf(path: string, command: Command, parsed: Parsed): Call {
  const declared = Object.values(command.flags).flatMap((flags) => Object.entries(flags));
  const known = [...declared.map(([key]) => flagName(key)), ...Object.keys(COMMON_FLAGS)];
  const unknown = Object.keys(parsed).find((name) => !["_", "$0", "h", ...known].includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      unknownName(
        "flag",
        `--${unknown}`,
        known.map((name) => `--${name}`),
      ),
    );
  }

  const typed = parsed._.slice(path.split(" ").length).map(String);
  // After a flag whose value is optional, yargs takes "-" for an operand.
  const printing = declared.find(
    ([key, { prints }]) =>
      prints === true && parsed[flagName(key)] === "" && typed.includes(STANDARD_STREAM),
  );
  const operands = typed.filter((word) => printing === undefined || word !== STANDARD_STREAM);
  const values =
    printing === undefined ? parsed : { ...parsed, [flagName(printing[0])]: STANDARD_STREAM };
  checkOperands(path, command, operands);
  const json = parsed["json"] === true;
  const given = declared.map(
    ([key, flag]) => [key, flagValue(flagName(key), flag, values[flagName(key)], json)] as const,
  );
  const flags = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  return { operands, flags, json };
}

/**
 * Declares commands and their subcommands to yargs. The one that the words name is handed to
 * `choose`.
 */
function declareCommands(
  parser: Argv,
  commands: CommandList,
  parents: string[],
  choose: (run: Chosen) => void,
): void {
  for (const [name, { about, load, items }] of Object.entries(commands)) {
    const path = [...parents, name].join(" ");
    const describe = async (inner: Argv): Promise<void> => {
      if (items !== undefined) declareCommands(inner, items, [...parents, name], choose);
      const command = await load?.();
      inner.usage(
        `$0 ${path} ${command?.operands ?? "COMMAND"}\n\n${about[0]?.toUpperCase()}${about.slice(1)}.`,
      );
      for (const [heading, flags] of Object.entries(command?.flags ?? {}))
        declareFlags(inner, heading, flags);
      for (const [words, effect] of command?.examples ?? [])
        inner.example(`$0 ${words}\n  # ${effect}`, "");
    };
    const run = (parsed: Parsed): void => choose({ path, load, items, parsed });
    // The first page lists its commands itself, under headings.
    if (parents.length === 0) parser.command(name, false, describe, run);
    else parser.command(name, about, describe, run);
  }
}

function commandsByHeading(): string {
  const width = Math.max(...Object.keys(COMMANDS).map(({ length }) => length));
  const lines = Object.entries(COMMANDS).map(
    ([name, { about }]) =>
      `${name in HEADINGS ? `\n${HEADINGS[name]}:\n` : ""}${name.padEnd(width)}  ${about}`,
  );
  return lines.join("\n");
}

interface Chosen extends Pick<CommandList[string], "load" | "items"> {
  readonly path: string;
  readonly parsed: Parsed;
}

function noCommand(commands: CommandList, word: string | number | undefined): InputError {
  const names = Object.keys(commands);
  if (word !== undefined) return new InputError(unknownName("command", String(word), names));
  return new InputError(`name a command: ${names.join(", ")}; --help describes them`);
}

async function parse(parser: Argv): Promise<Parsed> {
  try {
    return await parser.parseAsync();
  } catch (error) {
    if (!(error instanceof Error) || error.name !== "YError") throw error;
    throw new InputError(
      error.message.replace(/^Not enough arguments following: (.*)/, "--$1 needs a value"),
    );
  }
}

/** What the user typed, as a command and its call. `undefined` once the help or the version is printed. */
export async function parseCommandLine(
  words: readonly string[],
): Promise<{ command: Command; call: Call } | undefined> {
  let chosen: Chosen | undefined;
  const parser = yargs(words.length === 0 ? ["--help"] : words)
    .scriptName("damarena")
    .usage(
      `$0 COMMAND\n\nMatches, tournaments and statistics for International draughts engines.\n${commandsByHeading()}`,
    )
    .parserConfiguration({
      "camel-case-expansion": false,
      "dot-notation": false,
      "duplicate-arguments-array": true,
      "nargs-eats-options": true,
      "parse-numbers": false,
      "parse-positional-numbers": false,
    })
    .option("json", { type: "boolean", describe: COMMON_FLAGS.json.about })
    .example("$0 match classic material --sprt 0,20\n  # is classic stronger than material?", "")
    .example("$0 match --help\n  # the flags of a command, with examples", "")
    .locale("en")
    .usageConfiguration({ "hide-types": true })
    .help("help", COMMON_FLAGS.help.about)
    .alias("help", "h")
    .version("version", COMMON_FLAGS.version.about, packageVersion())
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .exitProcess(false)
    .fail(false);
  declareCommands(parser, COMMANDS, [], (found) => (chosen = found));

  const parsed = await parse(parser);
  if (parsed["help"] === true || parsed["version"] === true || parsed._.at(-1) === "help")
    return undefined;
  // For `damarena help`, yargs has printed the help and removed the word from `parsed`.
  if (chosen === undefined && words[0] === "help") return undefined;
  if (chosen === undefined) throw noCommand(COMMANDS, parsed._[0]);
  const command = await chosen.load?.();
  if (command === undefined) throw noCommand(chosen.items ?? {}, chosen.parsed._[1]);

  return { command, call: callOf(chosen.path, command, chosen.parsed) };
}

async function dispatch(words: readonly string[]): Promise<number> {
  const typed = await parseCommandLine(words);
  if (typed === undefined) return EXIT.done;
  const { command, call } = typed;
  const { optimiseKernelsAtOnce } = await import("../rules/kernel-file.js");
  if (command.rulesOnly !== true) optimiseKernelsAtOnce();
  printProgressNotesWith((note) => new StatusArea().say(note));
  const { data, text, status = EXIT.done } = await command.run(call);
  const output = call.json && data !== undefined ? JSON.stringify(data, null, 2) : text;
  const stream = printsFile(command, call) ? process.stderr : process.stdout;
  if (output !== "") stream.write(`${output}\n`);
  return status;
}

/**
 * Answers a shell's request for completions. It bypasses the parser, which would refuse half-typed
 * words.
 */
async function complete(words: readonly string[]): Promise<number> {
  const { candidatesFor } = await import("./completion/candidates.js");
  for (const { word, about } of await candidatesFor(words))
    process.stdout.write(`${printable(word)}\t${about}\n`);
  return EXIT.done;
}

function complain(error: unknown): number {
  if (error instanceof Error && error.name === "AbortError") return EXIT.interrupted;
  // Only a bug of ours is worth a stack trace.
  const foreseen = error instanceof InputError || error instanceof RunError;
  const text =
    foreseen || !(error instanceof Error)
      ? messageOf(error)
      : (shortageOf(error) ?? error.stack ?? error.message);
  // A URL typed in the wrong place would otherwise be quoted back with its password.
  const safe = text.replace(/(rediss?:\/\/)[^\s"]*(@|\.\.\.)/gi, "$1");
  new StatusArea().error(safe);
  return error instanceof InputError ? EXIT.badInput : EXIT.failed;
}

export async function runCommandLine(words: readonly string[]): Promise<number> {
  // A reader that has seen enough, such as `head`, is no reason to fail, or to stop a run.
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    if (codeOf(error) !== "EPIPE")
      process.exit(complain(new RunError(`cannot print: ${error.message}`)));
  });
  try {
    return await (words[0] === COMPLETE ? complete(words.slice(1)) : dispatch(words));
  } catch (error) {
    const status = complain(error);
    // Giving up on a lock after the user asked to stop is an interruption like any other.
    return error instanceof LockedOut && (await wasInterrupted()) ? EXIT.interrupted : status;
  }
}
