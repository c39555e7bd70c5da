// Saves what an external engine was sent, and builds the commands that send it again.

import { join, resolve } from "node:path";
import { filled, type ExternalDefinition } from "../../engines/external/definition.js";
import { pinned } from "../../engines/external/process-engine.js";
import { instanceFolder, type Log } from "../../engines/external/program.js";
import { externalKindOf } from "../../engines/kinds.js";
import type { Colour } from "../../rules/colour.js";
import { shellWord } from "../../system/hints.js";
import { checkedOutput, writeText, type Output } from "../../system/output-file.js";
import { packageFile } from "../../system/package.js";

export interface RerunEngine {
  readonly name: string;
  readonly colour: Colour;
  /**
   * The shell command that starts the engine in `cwd`. It is `null` for an engine that does not
   * read its messages from standard input.
   */
  readonly command: string | null;
  readonly cwd: string;
  /** The file with the engine's input, if a folder for it was given. */
  readonly input: string | null;
}

export interface InputFolder {
  readonly folder: string;
  readonly force: boolean;
}

export class EngineInput {
  private lines: string[] = [];
  private readonly output: Output | undefined;

  /** Throws if the file cannot be written, so that no game is played in vain. */
  constructor(
    gameId: string,
    private readonly colour: Colour,
    private readonly out: InputFolder | undefined,
  ) {
    const name = `${gameId.replaceAll("/", "-")}-${colour}.txt`;
    this.output = out && checkedOutput({ file: resolve(join(out.folder, name)), force: out.force });
  }

  readonly log: Log = (direction, text) => {
    // `quit` is left out, because an engine that reads it during a search would exit early.
    if (direction !== ">" || text === "quit") return;
    // If the engine is started again, only the input of its last process is kept.
    if (text === "hub") this.lines = [];
    this.lines.push(`${text}\n`);
  };

  async save(name: string, stored: ExternalDefinition): Promise<RerunEngine> {
    const { colour, output, out } = this;
    const definition = pinned(stored);
    if (output !== undefined) await writeText(output, this.lines);
    const engine = {
      name,
      colour,
      command: null,
      cwd: definition.cwd,
      input: output?.file ?? null,
    };
    const { command, args, options: values } = definition;
    if (command === null || externalKindOf(definition).readsStandardInput !== true) return engine;
    const words = [command, ...args.map((word) => filled(word, values))];
    // An engine with settings files needs a folder of its own, as it has in a run.
    const own = out && instanceFolder({ ...definition, command, values }, resolve(out.folder));
    return {
      ...engine,
      command: words.map((word) => shellWord(word)).join(" "),
      cwd: own ?? definition.cwd,
    };
  }
}

/**
 * Returns the shell commands that run an engine on its saved input. `atOnce` gives it the whole
 * file, and `paced` gives it each line only after the previous search has ended.
 */
export function replayCommands({
  command,
  cwd,
  input,
}: RerunEngine): { atOnce: string; paced: string } | undefined {
  if (command === null || input === null) return undefined;
  const feeder = ["node", packageFile("dist/run/rerun/feed-worker.js"), input];
  const inFolder = (line: string): string => `(cd ${shellWord(cwd)} && ${line})`;
  return {
    atOnce: inFolder(`${command} < ${shellWord(input)}`),
    paced: inFolder(`${feeder.map((word) => shellWord(word)).join(" ")} ${command}`),
  };
}
