import { count } from "./board";
import { integer } from "./option";

const MAN = integer("man", 100, 1, 1000, "weight of a man");
const KING = integer("king", 300, -2000, 2000, "weight of a side's first king");
const EXTRA_KING = integer("extraKing", 180, -2000, 2000, "weight of each further king");

export function material(pieces: u64, allKings: u64): i32 {
  const kings = count(pieces & allKings);
  const men = count(pieces & ~allKings) * MAN.value;
  return kings === 0 ? men : men + KING.value + (kings - 1) * EXTRA_KING.value;
}
