// Fitting a user's own linear evaluation, whose named features come from a text file or a module.

import { setImmediate } from "node:timers/promises";
import { GameReplay } from "../game/replay.js";
import { unknownName } from "../input/suggestions.js";
import { linesIn, streamText } from "../input/text-file.js";
import { importUserModule } from "../input/user-module.js";
import { makeFen } from "../notation/fen.js";
import { at, InputError, messageOf, quoted } from "../system/errors.js";
import { isValidation, shared, type Block, type TrainingSet } from "./blocks.js";
import type { TrainingGame } from "./training-games.js";

export interface FeatureSet extends TrainingSet {
  /** The features' names, in the order of their weights. */
  readonly names: readonly string[];
}

interface Label {
  /** The game's result, from 0 to 1 for the side to move. */
  readonly result: number;
  /** The search score, in hundredths of a man for the side to move. */
  readonly score: number | undefined;
}

type Part = "training" | "validation";

const BLOCK_POSITIONS = 20_000;

/** The positions of a block that is still being filled. The lists are those of `Block` and `Rows`. */
class OpenBlock {
  readonly results: number[] = [];
  readonly scores: number[] = [];
  readonly ends: number[] = [];
  readonly weights: number[] = [];
  readonly amounts: number[] = [];
}

class FeatureSetBuilder {
  private readonly places = new Map<string, number>();
  private readonly open = { training: new OpenBlock(), validation: new OpenBlock() };
  private readonly full: Record<Part, Block[]> = { training: [], validation: [] };

  add(label: Label, group: string, features: readonly (readonly [string, unknown])[]): void {
    const part = isValidation(group) ? "validation" : "training";
    const { results, scores, ends, weights, amounts } = this.open[part];
    for (const [name, amount] of features) {
      if (
        typeof amount !== "number" ||
        !Number.isFinite(Math.fround(amount)) ||
        !/^\S+$/.test(name)
      )
        throw new InputError(
          `the feature ${quoted(name)} needs a name without spaces and a number`,
        );
      if (!this.places.has(name)) this.places.set(name, this.places.size);
      weights.push(this.places.get(name) ?? 0);
      amounts.push(amount);
    }
    ends.push(weights.length);
    scores.push(label.score ?? Number.NaN);
    if (results.push(label.result) === BLOCK_POSITIONS) this.closeBlock(part);
  }

  finish(size: TrainingSet["size"]): FeatureSet {
    this.closeBlock("training");
    this.closeBlock("validation");
    return { ...this.full, size, names: [...this.places.keys()] };
  }

  private closeBlock(part: Part): void {
    const { results, scores, ends, weights, amounts } = this.open[part];
    if (results.length === 0) return;
    this.open[part] = new OpenBlock();
    this.full[part].push({
      results: shared(Float32Array, results),
      scores: shared(Float32Array, scores),
      features: {
        ends: shared(Int32Array, ends),
        weights: shared(Int32Array, weights),
        amounts: shared(Float32Array, amounts),
      },
    });
  }
}

/** Parses `name:amount`, or a bare name for an amount of 1. */
function parseFeature(word: string): [string, number] {
  const colon = word.lastIndexOf(":");
  return colon < 0
    ? [word, 1]
    : [word.slice(0, colon), Number(word.slice(colon + 1) || Number.NaN)];
}

/** Parses `RESULT` or `RESULT:SCORE`. */
function parseLabel(word: string): Label | undefined {
  const [result = Number.NaN, score, ...rest] = word
    .split(":")
    .map((part) => Number(part || Number.NaN));
  const fits = result >= 0 && result <= 1 && Number.isFinite(score ?? 0) && rest.length === 0;
  return fits ? { result, score } : undefined;
}

/** Each line is `RESULT[:SCORE] GROUP name:amount …`. */
export async function readFeatureFile(file: string, signal?: AbortSignal): Promise<FeatureSet> {
  const collector = new FeatureSetBuilder();
  const groups = new Set<string>();
  for await (const { text, line } of linesIn(streamText(file), file)) {
    signal?.throwIfAborted();
    const [written = "", group, ...words] = text.trim().split(/\s+/);
    if (written === "" || written.startsWith("#")) continue;
    at(`${file}:${line}`, () => {
      const label = parseLabel(written);
      if (label === undefined || group === undefined || group.includes(":")) {
        throw new InputError(
          `expected a result from 0 to 1, a group and features, as in "0.5 17 men:-1" or with a score "0.5:-80 17 men:-1", not ${quoted(text)}`,
        );
      }
      groups.add(group);
      collector.add(label, group, words.map(parseFeature));
    });
  }
  return collector.finish({ count: groups.size, unit: "group" });
}

/** The module exports `features(position)`, which returns an object of amounts by their names. */
export async function featuresFromModule(
  file: string,
  games: Iterable<TrainingGame>,
  signal?: AbortSignal,
): Promise<FeatureSet> {
  const { features } = await importUserModule(file).catch((error: unknown) => {
    throw new InputError(`${file}: ${messageOf(error)}`);
  });
  if (typeof features !== "function")
    throw new InputError(`${file}: it must export a function "features"`);
  const collector = new FeatureSetBuilder();
  const replay = new GameReplay();
  const groups = new Map<string, string>();
  let [count, gameCount] = [0, 0];
  for (const game of games) {
    gameCount++;
    // The group's number decides whether the game is used for training or for validation.
    const group = groups.get(game.group) ?? String(groups.size + 1);
    groups.set(game.group, group);
    replay.read(game);
    for (const ply of replay.quietPlies()) {
      if (++count % BLOCK_POSITIONS === 0) await setImmediate(undefined, { signal });
      const position = replay.position(ply);
      const label = { result: replay.resultAt(ply, game.result), score: replay.scoreAt(ply) };
      try {
        collector.add(label, group, Object.entries(features(position)));
      } catch (error) {
        throw new InputError(`${file}: on ${makeFen(position)}: ${messageOf(error)}`);
      }
    }
  }
  return collector.finish({ count: gameCount, unit: "game" });
}

/**
 * Checks `--unit NAME=VALUE`. Returns a function that gives the scale factor that makes NAME's
 * weight equal VALUE.
 */
export function unitFor(
  unit: readonly [string, number] | undefined,
  names: readonly string[],
): (weights: Float32Array) => number {
  if (unit === undefined) return () => 1;
  const place = names.indexOf(unit[0]);
  if (place < 0) throw new InputError(`--unit: ${unknownName("feature", unit[0], names)}`);
  return (weights) => {
    const factor = unit[1] / (weights[place] ?? 0);
    if (factor > 0 && Number.isFinite(factor)) return factor;
    throw new InputError(
      `--unit: ${unit[0]} was fitted to ${weights[place]}, which cannot be scaled to ${unit[1]}`,
    );
  };
}
