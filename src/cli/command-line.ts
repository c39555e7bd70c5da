// Runs a command line: finds the command, parses its flags, prints its answer and gives the exit status.
//
// yargs parses the words and prints the help. Its strict mode is not used, because it suggests no
// correction for a mistyped flag. Values are checked by the same zod schemas as run files and library calls.

import yargs, { type Argv } from "yargs";
import { flagName } from "../input/flag.js";
import { unknownName } from "../input/suggestions.js";
import { LockedOut } from "../store/errors.js";
import { codeOf, InputError, messageOf, quoted, RunError, shortageOf } from "../system/errors.js";
import { packageVersion } from "../system/package.js";
import { printProgressNotesWith } from "../system/progress-notes.js";
import { NOT_A_FILE, STANDARD_STREAM } from "../system/standard-stream.js";
import { COMMANDS, type CommandList } from "./command-list.js";
import { asTyped, COMMON_FLAGS, EXIT, type Call, type Command, type Flags } from "./command.js";
import { COMPLETE } from "./completion/scripts.js";
import { flagValue } from "./flag-values.js";
import { wasInterrupted } from "./interrupt.js";
import { verdictStatus } from "./playing/verdict-status.js";
import { clearProgress, say, sayError } from "./status-area.js";
import { printable } from "./text/line.js";

// The published types of yargs lack this method.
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
      // Otherwise the help of a subcommand lists the flags of its parent, which it refuses.
      global: false,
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
  // An operand that is written `FILE|-` may be standard input.
  if (/FILE(?!\|-)|BOOK/.test(command.operands) && operands.includes(STANDARD_STREAM))
    throw new InputError(NOT_A_FILE);
}

interface Invocation {
  readonly command: Command;
  readonly call: Call;
  /**
   * Whether the command writes a file's contents to standard output. If so, its normal output goes
   * to standard error.
   */
  readonly printsFile: boolean;
}

function invocationOf(path: string, command: Command, parsed: Parsed): Invocation {
  const declared = Object.values(command.flags).flatMap((flags) => Object.entries(flags));
  const known = [...declared.map(([key]) => key), ...Object.keys(COMMON_FLAGS)].map(asTyped);
  const unknown = Object.keys(parsed).find(
    (name) => !["_", "$0", "h"].includes(name) && !known.includes(`--${name}`),
  );
  if (unknown !== undefined) throw new InputError(unknownName("flag", `--${unknown}`, known));

  const typed = parsed._.slice(path.split(" ").length).map(String);
  // In `--html -`, yargs reads "-" as an operand, because that flag's value is optional.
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
  const printsFile = declared.some(([key, { prints }]) => prints && flags[key] === STANDARD_STREAM);
  return { command, call: { operands, flags, json }, printsFile };
}

function unknownCommand(commands: CommandList, word: string | number | undefined): InputError {
  const names = Object.keys(commands);
  if (word !== undefined) return new InputError(unknownName("command", String(word), names));
  return new InputError(`name a command: ${names.join(", ")}; --help describes them`);
}

/** Declares commands and their subcommands. Only the command that is typed gets loaded. */
function declareCommands(
  parser: Argv,
  commands: CommandList,
  parents: string[],
  onInvocation: (invocation: Invocation) => void,
): void {
  for (const [name, { about, load, items = {} }] of Object.entries(commands)) {
    const path = [...parents, name];
    let command: Command | undefined;
    const describe = async (inner: Argv): Promise<void> => {
      declareCommands(inner, items, path, onInvocation);
      command = await load?.();
      inner.usage(
        `$0 ${path.join(" ")} ${command?.operands ?? "COMMAND"}\n\n${about[0]?.toUpperCase()}${about.slice(1)}.`,
      );
      for (const [heading, flags] of Object.entries(command?.flags ?? {}))
        declareFlags(inner, heading, flags);
      for (const [words, effect] of command?.examples ?? [])
        inner.example(`$0 ${words}\n  # ${effect}`, "");
    };
    parser.command(name, about, describe, (parsed) => {
      if (command === undefined) throw unknownCommand(items, parsed._[path.length]);
      onInvocation(invocationOf(path.join(" "), command, parsed));
    });
  }
}

/** Returns `undefined` if the words only asked for the help or the version, which has been printed. */
export async function parseCommandLine(words: readonly string[]): Promise<Invocation | undefined> {
  const parser = yargs(words.length === 0 ? ["--help"] : words)
    .scriptName("damarena")
    .usage("$0 COMMAND\n\nMatches, tournaments and statistics for International draughts engines.")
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
    .updateStrings({ "Not enough arguments following: %s": "--%s needs a value" })
    .usageConfiguration({ "hide-types": true })
    .help("help", COMMON_FLAGS.help.about)
    .alias("help", "h")
    .version("version", COMMON_FLAGS.version.about, packageVersion())
    .wrap(Math.min(process.stdout.columns || 100, 100))
    .exitProcess(false)
    .command("$0", false, {}, (parsed) => {
      throw unknownCommand(COMMANDS, parsed._[0]);
    })
    .fail(false);
  let invocation: Invocation | undefined;
  declareCommands(parser, COMMANDS, [], (found) => (invocation = found));
  try {
    await parser.parseAsync();
  } catch (error) {
    throw error instanceof Error && error.name === "YError" ? new InputError(error.message) : error;
  }
  return invocation;
}

async function dispatch(words: readonly string[]): Promise<number> {
  const typed = await parseCommandLine(words);
  if (typed === undefined) return EXIT.done;
  const { command, call, printsFile } = typed;
  const { optimiseKernelsAtOnce } = await import("../rules/kernel-file.js");
  optimiseKernelsAtOnce();
  printProgressNotesWith(say);
  clearProgress();
  const { data, text, status, outcome = null } = await command.run(call);
  clearProgress();
  const output = call.json && data !== undefined ? JSON.stringify(data, null, 2) : text;
  const stream = printsFile ? process.stderr : process.stdout;
  if (output !== "") stream.write(`${output}\n`);
  return status ?? (call.flags["exitVerdict"] === true ? verdictStatus({ outcome }) : EXIT.done);
}

/** Answers a shell's completion request without yargs, which would reject half-typed words. */
async function complete(words: readonly string[]): Promise<number> {
  const { candidatesFor } = await import("./completion/candidates.js");
  for (const { word, about } of await candidatesFor(words))
    process.stdout.write(`${printable(word)}\t${about}\n`);
  return EXIT.done;
}

function reportError(error: unknown): number {
  if (error instanceof Error && error.name === "AbortError") return EXIT.interrupted;
  // Print a stack trace only for an unexpected error, which is a bug in damarena.
  const foreseen = error instanceof InputError || error instanceof RunError;
  const text =
    foreseen || !(error instanceof Error)
      ? messageOf(error)
      : (shortageOf(error) ?? error.stack ?? error.message);
  // An error message may quote a Redis URL, so remove its password.
  const safe = text.replace(/(rediss?:\/\/)[^\s"]*(@|\.\.\.)/gi, "$1");
  sayError(safe);
  return error instanceof InputError ? EXIT.badInput : EXIT.failed;
}

export async function runCommandLine(words: readonly string[]): Promise<number> {
  // A closed pipe, as in `damarena ... | head`, must not fail the command or stop a run.
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    if (codeOf(error) !== "EPIPE")
      process.exit(reportError(new RunError(`cannot print: ${error.message}`)));
  });
  try {
    return await (words[0] === COMPLETE ? complete(words.slice(1)) : dispatch(words));
  } catch (error) {
    clearProgress();
    const status = reportError(error);
    // If Ctrl-C ended the wait for a database lock, exit as interrupted and not as failed.
    return error instanceof LockedOut && (await wasInterrupted()) ? EXIT.interrupted : status;
  }
}
