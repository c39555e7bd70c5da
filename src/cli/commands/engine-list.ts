import { DEFAULT_ENGINE } from "../../analysis/searcher.js";
import { declaredOptions, LIST_WAIT_MS, tryLoading } from "../../engines/declared.js";
import { cannotBePlayed, loadEachInTurn } from "../../engines/definitions/broken.js";
import { engineNames } from "../../engines/definitions/engine-file.js";
import { resolveEngine, type ResolvedEngine } from "../../engines/definitions/resolve.js";
import { DEFAULT_START_OPTIONS } from "../../engines/external/external-engine.js";
import { makeLimit } from "../../engines/limit.js";
import type { OptionDeclaration, OptionValue } from "../../engines/options.js";
import { isBuiltin, shortIdentity } from "../../engines/player.js";
import { InputError } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import { EXIT, type Command } from "../command.js";
import { paint, printable } from "../text/line.js";
import { blocks, columns } from "../text/table.js";

interface Listed extends ResolvedEngine {
  /** `null` for an external engine that was not started. */
  readonly declared: readonly OptionDeclaration[] | null;
}

function rangeOf(option: OptionDeclaration): string {
  if ("min" in option) return `${option.min} to ${option.max}`;
  if (option.type === "choice") return option.choices.join(", ");
  return option.type === "boolean" ? "true, false" : "text";
}

function valueOf({ player }: Listed, option: OptionDeclaration): OptionValue {
  return player.definition.options[option.name] ?? option.default;
}

function optionTable(engine: Listed): string[] {
  const rows = (engine.declared ?? []).map((option) => [
    option.name,
    String(valueOf(engine, option)),
    String(option.default),
    rangeOf(option),
    option.about ?? "",
  ]);
  const heading = ["Option", "Value", "Default", "Range", "Meaning"];
  return rows.length === 0
    ? []
    : [`Options of ${printable(engine.player.name)}:`, ...columns([heading, ...rows], "lrrl")];
}

function summaryOf(engine: Listed): object {
  const { name, identity, definition } = engine.player;
  return {
    name,
    identity,
    file: engine.file.path,
    about: engine.file.about ?? null,
    protocol: definition.protocol,
    limit: definition.limit === null ? null : makeLimit(definition.limit),
    options:
      engine.declared?.map((option) => ({ ...option, value: valueOf(engine, option) })) ?? null,
  };
}

function slowNotice(name: string): string {
  const command = hint(["engine", "list", name]);
  return printable(
    `${name} is not checked: it was still loading after ${LIST_WAIT_MS / 1000} s; ${command} waits longer`,
  );
}

export const command: Command = {
  operands: "[ENGINE...]",
  flags: {},
  examples: [
    ["engine list", "the shipped engines, those in ./engines, and the options of the default one"],
    ["engine list material", "one engine's options"],
  ],
  run: async ({ operands }) => {
    const named = operands.length > 0;
    const { engines: found, broken } = await loadEachInTurn(
      named ? operands : engineNames(),
      resolveEngine,
    );
    const tried = await tryLoading(named ? [] : found);
    const engines: Listed[] = [];
    // Start the engines one at a time, because two of them may use the same port.
    for (const engine of found) {
      if (tried.broken.some(({ name }) => name === engine.player.name)) continue;
      const asked = named || isBuiltin(engine.file);
      try {
        engines.push({
          ...engine,
          declared: asked ? await declaredOptions(engine, DEFAULT_START_OPTIONS) : null,
        });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        broken.push({ name: engine.player.name, reason: error.message });
      }
    }
    broken.push(...tried.broken);
    if (named && engines.length === 0)
      throw new InputError(broken.map(({ reason }) => reason).join("; "));

    const detailed = engines.filter(({ player }) => named || player.name === DEFAULT_ENGINE);
    const rows = engines.map(({ file, player }) => [
      player.name,
      shortIdentity(player.identity),
      file.about ?? "",
    ]);
    return {
      data: { engines: engines.map(summaryOf), broken: broken.map(({ reason }) => reason) },
      text: blocks(
        columns([["Engine", "Version", "About"], ...rows], "l"),
        broken.map((engine) => paint(cannotBePlayed(engine), "caution")),
        tried.slow.map((name) => paint(slowNotice(name), "caution")),
        ...detailed.map(optionTable),
      ),
      status: named && broken.length > 0 ? EXIT.badInput : EXIT.done,
    };
  },
};
