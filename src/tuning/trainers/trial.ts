// Checks that an external engine has an option for a weights file, and accepts trained weights.

import { resolve } from "node:path";
import { unlessHung, withAnalyst } from "../../analysis/analyst.js";
import { declaredOptions } from "../../engines/declared.js";
import { ENGINE_FOLDER } from "../../engines/definitions/engine-file.js";
import type { ResolvedEngine } from "../../engines/definitions/resolve.js";
import { trainedWeights, withTrainedWeights } from "../../engines/definitions/trained-weights.js";
import type { ExternalDefinition } from "../../engines/external/definition.js";
import { SetupError } from "../../engines/fault.js";
import type { GameSettings } from "../../game/settings.js";
import { Game } from "../../rules/game.js";
import { Position } from "../../rules/position.js";
import { InputError, quoted } from "../../system/errors.js";
import { optionFault } from "../weights-option.js";

/** The settings of the games that the engine will play. */
export type TrialConditions = GameSettings & { readonly signal?: AbortSignal };

/**
 * Throws unless the option passes a file to the engine, and that file is included in the hash that
 * identifies the engine.
 */
export async function checkOption(
  engine: ResolvedEngine,
  definition: ExternalDefinition,
  option: string,
  { variant, startupMs, signal }: TrialConditions,
): Promise<void> {
  const { file } = engine;
  const place = `${file.path}: training: option`;
  // Any existing file is enough to test how the option is handled.
  if (trainedWeights(withTrainedWeights(definition, option, file.path)) === undefined) {
    throw new InputError(
      `${place}: the file in ${quoted(option)} must be part of the engine's identity; ` +
        "it cannot be under unhashed, or be named as a log or an output is",
    );
  }
  const declared = await declaredOptions(engine, { variant, startupMs, signal });
  const fault = optionFault(definition, declared, option, resolve(ENGINE_FOLDER));
  if (fault !== undefined) throw new InputError(`${place}: ${fault}`);
}

/** Starts an engine, has it make a move, and returns its warnings. */
async function warningsOf(engine: ResolvedEngine, conditions: TrialConditions): Promise<string[]> {
  const { variant, startupMs, hangMs, signal } = conditions;
  const limit = engine.player.definition.limit ?? conditions.limit;
  const warnings: string[] = [];
  const onWarning = (text: string): void => void warnings.push(text);
  await withAnalyst(engine, { variant, startupMs, signal, onWarning }, (analyst) =>
    unlessHung(analyst(new Game(Position.start(variant)), limit), limit, hangMs),
  );
  return warnings;
}

/**
 * Returns an error message if the engine fails with the `trained` weights. A new warning also
 * counts as a failure, because the engine may be playing without the weights.
 */
export async function refusalOf(
  engine: ResolvedEngine,
  trained: ExternalDefinition,
  conditions: TrialConditions,
): Promise<string | undefined> {
  let warnings: string[];
  try {
    const player = { ...engine.player, definition: trained };
    warnings = await warningsOf({ ...engine, player }, conditions);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!(error.cause instanceof SetupError)) return error.message;
    // Omit the usual advice to treat such errors as warnings: the weights would still be rejected.
    return `engine ${quoted(engine.player.name)}: ${error.cause.reported}`;
  }
  const usual = warnings.length === 0 ? [] : await warningsOf(engine, conditions);
  return warnings.find((warning) => !usual.includes(warning));
}
