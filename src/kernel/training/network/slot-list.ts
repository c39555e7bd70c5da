import { WHITE } from "../../board/bitboard";
import { Position } from "../../board/position";
import { blackView, listedInput, listInputs, MAX_INPUTS } from "../../eval/network/inputs";
import { slotOf } from "./batch";

/** For each input of a position, its index in the batch's buffers. Side 0 is the side to move. */
@unmanaged
export class SlotList {
  length: i32;

  @inline at(side: i32, index: i32): i32 {
    return load<i32>(changetype<usize>(this) + usize(8 * index + 4 * side), 4);
  }

  @inline put(side: i32, index: i32, slot: i32): void {
    store<i32>(changetype<usize>(this) + usize(8 * index + 4 * side), slot, 4);
  }

  /** The next list starts directly after this list in memory. */
  @inline get next(): SlotList {
    return changetype<SlotList>(changetype<usize>(this) + usize(4 + 8 * this.length));
  }
}

export const LONGEST_SLOT_LIST = 4 + 8 * MAX_INPUTS;

export function listSlots(position: Position, slots: SlotList): void {
  const white = i32(position.turn !== WHITE);
  const length = listInputs(position);
  slots.length = length;
  for (let index = 0; index < length; index++) {
    slots.put(white, index, slotOf(listedInput(index)));
    slots.put(white ^ 1, index, slotOf(blackView(listedInput(index))));
  }
}
