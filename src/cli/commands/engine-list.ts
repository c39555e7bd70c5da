import { engineNames } from "../../engines/engine-file.js";
import { makeLimit } from "../../engines/limit.js";
import type { OptionDeclaration } from "../../engines/options.js";
import { shortIdentity } from "../../engines/player.js";
import { resolveEngine, type ResolvedEngine } from "../../engines/resolve.js";
import { InputError } from "../../input/errors.js";
import type { Command } from "../command.js";
import { DEFAULT_ENGINE } from "../searcher.js";
import { printable } from "../text/printable.js";
import { blocks, columns } from "../text/table.js";

function rangeOf(option: OptionDeclaration): string {
  if (option.type === "integer") return `${option.min} to ${option.max}`;
  return option.type === "boolean" ? "true, false" : option.choices.join(", ");
}

function optionTable({ player, declared }: ResolvedEngine): string[] {
  const rows = declared.map((option) => [
    option.name,
    String(player.definition.options[option.name]),
    String(option.default),
    rangeOf(option),
    option.about,
  ]);
  const heading = ["Option", "Value", "Default", "Range", "Meaning"];
  return [`Options of ${printable(player.name)}:`, ...columns([heading, ...rows], "lrrl")];
}

function summaryOf({ file, player, declared }: ResolvedEngine): object {
  const { name, identity, definition } = player;
  return {
    name,
    identity,
    file: file.path,
    about: file.about ?? null,
    protocol: definition.protocol,
    limit: definition.limit === null ? null : makeLimit(definition.limit),
    options: declared.map((option) => ({ ...option, value: definition.options[option.name] })),
  };
}

/** One broken definition must not hide the others. */
function everyEngine(): { engines: ResolvedEngine[]; broken: string[] } {
  const engines: ResolvedEngine[] = [];
  const broken: string[] = [];
  for (const name of engineNames()) {
    try {
      engines.push(resolveEngine(name));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      broken.push(error.message);
    }
  }
  return { engines, broken };
}

export const command: Command = {
  operands: "[ENGINE...]",
  flags: {},
  examples: [
    ["engine list", "the shipped engines, those in ./engines, and the options of the default one"],
    ["engine list material", "one engine's options"],
  ],
  run: ({ operands }) => {
    const named = operands.map((spec) => resolveEngine(spec));
    const { engines, broken } = named.length > 0 ? { engines: named, broken: [] } : everyEngine();
    const detailed =
      named.length > 0 ? named : engines.filter(({ player }) => player.name === DEFAULT_ENGINE);
    const rows = engines.map(({ file, player }) => [
      player.name,
      shortIdentity(player.identity),
      file.about ?? "",
    ]);
    return {
      data: { engines: engines.map(summaryOf), broken },
      text: blocks(
        columns([["Engine", "Version", "About"], ...rows], "l"),
        broken.map((message) => `Cannot be played: ${printable(message)}`),
        ...detailed.map(optionTable),
      ),
    };
  },
};
