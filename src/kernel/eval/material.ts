import { count } from "../board/bitboard";
import { Position } from "../board/position";
import { EndingLimits, rules } from "../board/variant";
import { integer } from "../option";
import { weigh } from "./features";

const MAN = integer("man", 100, 1, 1000, "weight of a man");
const KING = integer("king", 300, -2000, 2000, "weight of a side's first king");
const EXTRA_KING = integer("extraKing", 180, -2000, 2000, "weight of each further king");

const DRAWISH = integer(
  "drawish",
  12,
  0,
  100,
  "percentage of a lead that three pieces or fewer keep against a king",
);

/** Returns the material lead of the side to move. */
export function material<Mode>(position: Position): i32 {
  const kings = position.kings;
  const men = weigh<Mode>(MAN, count(position.own & ~kings) - count(position.enemy & ~kings));
  if (kings === 0) return men;
  const own = count(position.own & kings);
  const enemy = count(position.enemy & kings);
  const first = min(own, 1) - min(enemy, 1);
  return men + weigh<Mode>(KING, first) + weigh<Mode>(EXTRA_KING, own - enemy - first);
}

/**
 * Returns the percentage of its evaluation that the leading side keeps. It takes four pieces to
 * catch a king, so a lead with three or fewer pieces against a king is nearly a draw.
 */
export function winnable(position: Position, moverLeads: bool): i32 {
  const leader = select<u64>(position.own, position.enemy, moverLeads);
  const defendingKings = position.kings & ~leader;
  const drawish = defendingKings !== 0 && count(leader) <= 3;
  return drawish && rules.endingLimits === EndingLimits.International ? DRAWISH.value : 100;
}
