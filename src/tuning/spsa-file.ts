// The parameters of an SPSA run: a table `[params.NAME]` for each.

import * as z from "zod";
import { checkOptions, type OptionDeclaration } from "../engines/options.js";
import { unknownName } from "../input/suggestions.js";
import { inCamelCase, readToml } from "../input/toml.js";
import { expected, numberWhere, read, table } from "../input/values.js";
import { withDefaultGains, type Parameter } from "../stats/spsa.js";
import { at, InputError } from "../system/errors.js";

const figure = numberWhere("a number", Number.isFinite);
const positive = numberWhere("a number above 0", (value) => value > 0 && Number.isFinite(value));
const anyTable = z.record(z.string(), z.unknown(), expected("a table"));

export const PARAMETER_TABLES = z.record(
  z.string(),
  anyTable,
  expected("a table [params.NAME] for each parameter"),
);

const FILE = table({ params: PARAMETER_TABLES });
const PARAMETER = table({
  start: figure,
  min: figure,
  max: figure,
  cEnd: positive.optional(),
  rEnd: positive.optional(),
});

function parameterOf(
  name: string,
  written: Record<string, unknown>,
  declared: readonly OptionDeclaration[],
  pairs: number,
): Parameter {
  const option = declared.find((candidate) => candidate.name === name);
  if (option === undefined)
    throw new InputError(
      unknownName(
        "option",
        name,
        declared.map((known) => known.name),
      ),
    );
  if (!("min" in option)) throw new InputError("only a number can be tuned");
  const { start, min, max, cEnd, rEnd } = read(PARAMETER, inCamelCase(written));
  for (const value of [min, max]) checkOptions(declared, { [name]: value });
  if (!(min < max && min <= start && start <= max)) {
    throw new InputError(
      `start must lie from min to max, and those apart, not ${start} in ${min} to ${max}`,
    );
  }
  const integer = option.type === "integer";
  return withDefaultGains({ name, start, min, max, cEnd, rEnd, integer }, pairs);
}

/** `pairs` is the number of game pairs in the run. The default learning rate depends on it. */
export function parametersFrom(
  tables: Readonly<Record<string, Record<string, unknown>>>,
  declared: readonly OptionDeclaration[],
  pairs: number,
): Parameter[] {
  if (Object.keys(tables).length === 0) throw new InputError("it has no table [params.NAME]");
  return Object.entries(tables).map(([name, written]) =>
    at(`params.${name}`, () => parameterOf(name, written, declared, pairs)),
  );
}

export function readParameterTables(file: string): Record<string, Record<string, unknown>> {
  const toml = readToml(file);
  return at(file, () => read(FILE, toml).params);
}
