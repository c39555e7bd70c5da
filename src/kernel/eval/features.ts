// An evaluation is a sum of terms, each a weight times the amount of a feature. The same source is
// compiled twice: to sum the terms for the search, and to list them for the tuner. So the tuner
// always uses the same evaluation as the engine.

import { Option } from "../option";

/** Compile-time modes: sum the terms, or list them. `isListing` checks the size of the type. */
export type Summing = u8;
export type Listing = u16;

/**
 * The tuner's index of the first pattern weight. Lower indexes are for the weights that are engine
 * options.
 */
export const FIRST_PATTERN_WEIGHT = 1024;

export const LISTED_POSITIONS = 256;
const MAX_FEATURES = 192;

export const FEATURE_WEIGHTS = memory.data(LISTED_POSITIONS * MAX_FEATURES * 4, 64);
export const FEATURE_AMOUNTS = memory.data(LISTED_POSITIONS * MAX_FEATURES * 4, 64);

export let featureCount = 0;
let share: f32 = 1;

export function clearFeatures(): void {
  featureCount = 0;
}

export function isListing<Mode>(): bool {
  return sizeof<Mode>() === sizeof<Listing>();
}

/** Sets the multiplier for the amounts of all features that are listed after this call. */
export function setShare(value: f32): void {
  share = value;
}

export function listFeature(weight: i32, amount: f32): void {
  if (amount === 0) return;
  store<i32>(featureCount << 2, weight, FEATURE_WEIGHTS);
  store<f32>(featureCount << 2, amount * share, FEATURE_AMOUNTS);
  featureCount++;
}

/** Multiplies the amount of each listed feature by `factor`, starting at index `first`. */
export function scaleFeatures(first: i32, factor: f32): void {
  for (let feature = first; feature < featureCount; feature++) {
    store<f32>(feature << 2, factor * load<f32>(feature << 2, FEATURE_AMOUNTS), FEATURE_AMOUNTS);
  }
}

export function weigh<Mode>(option: Option, amount: i32): i32 {
  if (isListing<Mode>()) listFeature(option.index, f32(amount));
  return option.value * amount;
}
