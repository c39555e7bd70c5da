// The examples of one training step, with the rows of weights that each of them uses.

import { WHITE } from "../../board/bitboard";
import { Position } from "../../board/position";
import { blackView, listedInput, listInputs, MAX_INPUTS } from "../../eval/network/inputs";
import { PACKED_BYTES, unpackInto } from "../../eval/packed-positions";
import { WINDOWS } from "../../eval/windows";
import { ROW_BYTES } from "./floats";
import { PARTS, positionOfPart, shareStart } from "./parts";

const LARGEST_BATCH = 1 << 15;

const SLOPES: usize = 16;
const ROW_LIST: usize = SLOPES + 2 * ROW_BYTES;

/** Side 0 is the side to move. For both sides, the row at index n below 16 is from window n. */
@unmanaged
export class Example {
  /** The number of rows for each side. */
  length: i32;

  @inline row(side: i32, index: i32): i32 {
    return load<i32>(changetype<usize>(this) + usize(8 * index + 4 * side), ROW_LIST);
  }

  @inline setRow(side: i32, index: i32, row: i32): void {
    store<i32>(changetype<usize>(this) + usize(8 * index + 4 * side), row, ROW_LIST);
  }

  /** The address of the gradient of a side's accumulator, which is also that of each of its rows. */
  @inline slopes(side: i32): usize {
    return changetype<usize>(this) + SLOPES + usize(side) * ROW_BYTES;
  }

  /** The next example of the same part starts directly after this one in memory. */
  @inline get next(): Example {
    return changetype<Example>(changetype<usize>(this) + exampleBytes(this.length));
  }
}

function exampleBytes(length: i32): usize {
  return ROW_LIST + usize((8 * length + 15) & ~15);
}

/** This state is in shared memory, so that every thread sees it. */
@unmanaged
class Batch {
  /** The addresses of an array of packed positions, and of an array of their labels. */
  positions: usize;
  labels: usize;
  size: i32;
  rate: f32;
  examples: usize;
}

export const batch = changetype<Batch>(memory.data(offsetof<Batch>(), 8));

function partBytes(): usize {
  return usize(LARGEST_BATCH / PARTS + 1) * exampleBytes(MAX_INPUTS);
}

/** Chooses the examples of the next step. `size` must not exceed `LARGEST_BATCH`. */
export function openBatch(positions: usize, labels: usize, size: i32, rate: f32): void {
  if (batch.examples === 0) batch.examples = heap.alloc(PARTS * partBytes());
  batch.positions = positions;
  batch.labels = labels;
  batch.size = size;
  batch.rate = rate;
}

export function firstExample(part: i32): Example {
  return changetype<Example>(batch.examples + usize(part) * partBytes());
}

/** The index in the batch of a part's first example. */
export function firstIndex(part: i32): i32 {
  return shareStart(batch.size, part);
}

/** The next call overwrites the returned object. */
export function positionAt(index: i32): Position {
  return unpackInto(positionOfPart(), batch.positions + index * PACKED_BYTES);
}

export function listRows(position: Position, example: Example): void {
  const white = i32(position.turn !== WHITE);
  const length = listInputs(position);
  example.length = length;
  for (let index = 0; index < length; index++) {
    const input = listedInput(index);
    example.setRow(white, index, input);
    example.setRow(white ^ 1, index < WINDOWS ? WINDOWS - 1 - index : index, blackView(input));
  }
}
