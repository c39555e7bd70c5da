// Each stage of a training step is divided into parts, which threads can work on at the same time.
// The division does not depend on the number of threads, so the result does not either.

import { Position } from "../../board/position";
import { INPUT_LIST_BYTES, placeInputList } from "../../eval/network/inputs";
import { DENSE_BYTES, HIDDEN } from "../../eval/network/weights";
import { WINDOWS } from "../../eval/windows";
import { ROW_BYTES } from "./floats";

/** The stages that work on rows have a part for each window, and a last one for all other rows. */
export const PARTS = WINDOWS + 1;

// Each part has a workspace. These are the offsets of its contents, in bytes.
export const ACCUMULATORS: usize = 0;
export const PRODUCTS: usize = ACCUMULATORS + 2 * ROW_BYTES;
export const PRODUCT_SLOPES: usize = PRODUCTS + ROW_BYTES;
export const ROW_SUM: usize = PRODUCT_SLOPES + ROW_BYTES;
export const UNITS: usize = ROW_SUM + ROW_BYTES;
/** The gradient of the dense layers over the part's examples, in the layout of those layers. */
export const DENSE_GRADIENT: usize = UNITS + 4 * HIDDEN;
const INPUT_LIST: usize = DENSE_GRADIENT + DENSE_BYTES;
const POSITION: usize = INPUT_LIST + INPUT_LIST_BYTES;
export const LOSS: usize = POSITION + offsetof<Position>();
/** The size is a whole number of cache lines, so that no two threads write to the same one. */
const WORKSPACE_BYTES: usize = (LOSS + 8 + 63) & ~63;

const WORKSPACES = memory.data(PARTS * i32(WORKSPACE_BYTES), 64);

/** The workspace of the part that this thread is working on. */
export let workspace = WORKSPACES;

export function workspaceOf(part: i32): usize {
  return WORKSPACES + usize(part) * WORKSPACE_BYTES;
}

export function enterPart(part: i32): void {
  workspace = workspaceOf(part);
  placeInputList(workspace + INPUT_LIST);
}

export function positionOfPart(): Position {
  return changetype<Position>(workspace + POSITION);
}

/** Returns where a part's share of `total` things begins. */
export function shareStart(total: i32, part: i32): i32 {
  return (total * part) / PARTS;
}
