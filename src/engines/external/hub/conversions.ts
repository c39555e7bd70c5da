import { LIMITS } from "../../../input/limits.js";
import { HUB_VARIANTS, hubNumber, makeHubLine, type HubLine } from "../../../protocols/hub.js";
import { rulesOf, VARIANTS, type Variant } from "../../../rules/variant.js";
import { InputError } from "../../../system/errors.js";
import type { MoveLimit, SearchInfo } from "../../engine.js";
import type { OptionDeclaration, OptionValue } from "../../options.js";

const HUB_TYPES = { integer: "int", real: "real", boolean: "bool", choice: "enum", text: "string" };

export function parseParameter(line: HubLine): OptionDeclaration {
  const [name = "", value = "", type, values = ""] = ["name", "value", "type", "values"].map(
    (key) => line.args.get(key),
  );
  if (type === HUB_TYPES.boolean) return { name, type: "boolean", default: value === "true" };
  if (type === HUB_TYPES.choice)
    return { name, type: "choice", default: value, choices: values.split(" ").filter(Boolean) };
  if (type !== HUB_TYPES.integer && type !== HUB_TYPES.real)
    return { name, type: "text", default: value };
  return {
    name,
    type: type === HUB_TYPES.integer ? "integer" : "real",
    default: hubNumber(line, "value") ?? 0,
    min: hubNumber(line, "min") ?? Number.MIN_SAFE_INTEGER,
    max: hubNumber(line, "max") ?? Number.MAX_SAFE_INTEGER,
  };
}

export function makeParameter(option: OptionDeclaration, value: OptionValue): string {
  const range = "min" in option ? { min: option.min, max: option.max } : {};
  const values = option.type === "choice" ? option.choices.join(" ") : undefined;
  return makeHubLine("param", {
    name: option.name,
    value,
    type: HUB_TYPES[option.type],
    ...range,
    values,
  });
}

export function variantCalled(name: OptionValue | undefined): Variant | undefined {
  return VARIANTS.find((variant) => HUB_VARIANTS[variant].includes(String(name)));
}

/** The value for an engine's `variant` parameter, or `undefined` if it needs none. */
export function variantValue(
  variant: Variant,
  declared: readonly OptionDeclaration[],
  given: OptionValue | undefined,
  listsVariants: boolean,
): OptionValue | undefined {
  if (given !== undefined) {
    if (rulesOf(variantCalled(given) ?? variant) === rulesOf(variant)) return given;
    throw new InputError(
      `its option variant=${given} does not fit a game of ${variant}; leave it out`,
    );
  }
  const option = declared.find(({ name }) => name === "variant");
  const offered = option?.type === "choice" ? option.choices : [];
  const value = offered.find((choice) => HUB_VARIANTS[variant].includes(choice));
  if (value !== undefined || listsVariants || (variant === "international" && offered.length === 0))
    return value;
  throw new InputError(
    `it does not offer ${variant}; if it does play it, list it under variants in its definition`,
  );
}

function inSeconds(ms: number): number {
  return Math.floor(ms) / 1000;
}

/**
 * Formats the `level` command. Hub adds the increment before the move and our clock adds it
 * afterwards, so the increment is subtracted from the time that is sent.
 */
export function makeLevel({ depth, nodes, moveMs, clock }: MoveLimit): string {
  let line = "level";
  if (depth !== undefined) line += ` depth=${depth}`;
  if (nodes !== undefined) line += ` nodes=${nodes}`;
  if (moveMs !== undefined) line += ` move-time=${inSeconds(moveMs)}`;
  if (clock !== undefined) {
    const incrementMs = Math.min(clock.incrementMs, clock.remainingMs);
    if (clock.movesToGo !== undefined) line += ` moves=${clock.movesToGo}`;
    line += ` time=${inSeconds(clock.remainingMs - incrementMs)}`;
    if (incrementMs > 0) line += ` inc=${inSeconds(incrementMs)}`;
  }
  return line === "level" ? "level infinite" : line;
}

/** Received numbers are clamped to this size, so that arithmetic on them cannot overflow. */
const MAX_NUMBER = 1e15;

/** Reads a numeric argument and clamps it, because the other program may send any number. */
function clamped(line: HubLine, name: string, min: number, max = MAX_NUMBER): number | undefined {
  const value = hubNumber(line, name);
  return value === undefined ? undefined : Math.max(min, Math.min(value, max));
}

export function parseLevel(line: HubLine): MoveLimit {
  const depth = clamped(line, "depth", 1, LIMITS.depth);
  const nodes = clamped(line, "nodes", 1);
  const moveTime = clamped(line, "move-time", 0);
  const moves = clamped(line, "moves", 0, 1000) ?? 0;
  const time = clamped(line, "time", -MAX_NUMBER);
  const increment = clamped(line, "inc", 0) ?? 0;
  const clock =
    time === undefined
      ? undefined
      : {
          remainingMs: 1000 * Math.max(time + increment, 0),
          incrementMs: 1000 * increment,
          movesToGo: moves >= 1 ? Math.floor(moves) : undefined,
        };
  return {
    ...(depth !== undefined && { depth: Math.floor(depth) }),
    ...(nodes !== undefined && { nodes: Math.floor(nodes) }),
    ...(moveTime !== undefined && { moveMs: 1000 * moveTime }),
    ...(clock !== undefined && { clock }),
  };
}

/**
 * Parses an `info` line. Hub gives the score in men, with 100 for a win. The returned score is in
 * hundredths of a man.
 */
export function parseInfo(line: HubLine): SearchInfo {
  const men = clamped(line, "score", -MAX_NUMBER);
  return {
    score: men === undefined ? undefined : Math.round(100 * men),
    depth: hubNumber(line, "depth"),
    nodes: hubNumber(line, "nodes"),
  };
}
