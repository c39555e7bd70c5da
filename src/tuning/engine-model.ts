// Converts a built-in engine's weights to the tuner's vector, and back.

import { optionsOfKernel } from "../engines/builtin/kernel-options.js";
import { makeWeights, parseWeights } from "../engines/builtin/pattern-weights.js";
import type { ResolvedEngine } from "../engines/definitions/resolve.js";
import type { EngineParts } from "../engines/definitions/save.js";
import type { OptionValues } from "../engines/options.js";
import { requireBuiltin, type Assets, type BuiltinDefinition } from "../engines/player.js";
import { compileKernel } from "../rules/kernel-file.js";
import { FIRST_PATTERN_WEIGHT, WEIGHT_UNITS } from "../rules/kernel-interface.js";
import { Kernel } from "../rules/kernel.js";
import { contentHash } from "../system/content-hash.js";
import type { Model } from "./fit.js";

export interface EngineModel extends Model {
  withWeights(weights: Float32Array): EngineParts;
}

const MAX_STORED_WEIGHT = 2 ** 15 - 1;

function within(value: number, min: number, max: number): number {
  return Math.min(Math.max(Math.round(value), min), max);
}

export function withWeightsFile(
  definition: BuiltinDefinition,
  assets: Assets,
  file: Uint8Array,
): EngineParts {
  const hash = contentHash(file);
  return {
    definition: { ...definition, weights: hash },
    assets: new Map([...assets, [hash, file]]),
  };
}

/** Selects what to tune: the weight table for the pattern evaluation, and otherwise the options. */
export function engineModel({ player, assets }: ResolvedEngine): EngineModel {
  const definition = requireBuiltin(player);
  const module = compileKernel(assets.get(definition.kernel) ?? new Uint8Array());
  const { exports } = new Kernel(module);
  const declared = optionsOfKernel(module);
  const hasTable = definition.options["evaluation"] === "pattern";

  const start = new Float32Array(FIRST_PATTERN_WEIGHT + (hasTable ? exports.weightCount() : 0));
  start.set(declared.map(({ name }) => Number(definition.options[name]) || 0));
  const file = assets.get(definition.weights ?? "");
  if (file !== undefined)
    start.set(
      Float32Array.from(parseWeights(file, exports), (weight) => weight / WEIGHT_UNITS),
      FIRST_PATTERN_WEIGHT,
    );

  function withTable(weights: Float32Array): EngineParts {
    const stored = Int16Array.from(weights.subarray(FIRST_PATTERN_WEIGHT), (weight) =>
      within(weight * WEIGHT_UNITS, -MAX_STORED_WEIGHT, MAX_STORED_WEIGHT),
    );
    return withWeightsFile(definition, assets, makeWeights(stored, exports));
  }

  /** A fit determines only the ratios of the weights. Rescale them so that a man keeps its value. */
  function withOptions(weights: Float32Array): EngineParts {
    const man = declared.findIndex(({ name }) => name === "man");
    const unit = (start[man] ?? 1) / (weights[man] ?? 1);
    const changes: OptionValues = Object.fromEntries(
      declared.flatMap((option, index) => {
        const weight = weights[index] ?? 0;
        return "min" in option && weight !== start[index]
          ? [[option.name, within(weight * unit, option.min, option.max)]]
          : [];
      }),
    );
    return {
      definition: { ...definition, options: { ...definition.options, ...changes } },
      assets,
    };
  }

  return {
    start,
    firstPenalised: FIRST_PATTERN_WEIGHT,
    firstFree: hasTable ? FIRST_PATTERN_WEIGHT : 0,
    withWeights: hasTable ? withTable : withOptions,
  };
}
