import { count } from "./board";
import { weigh } from "./features";
import { integer } from "./option";
import { Position } from "./position";
import { EndingLimits, rules } from "./variant";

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

/** The lead of the side to move. */
export function material<Mode>(position: Position): i32 {
  const kings = position.kings;
  const men = weigh<Mode>(MAN, count(position.own & ~kings) - count(position.enemy & ~kings));
  if (kings === 0) return men;
  const own = count(position.own & kings);
  const enemy = count(position.enemy & kings);
  const first = min(own, 1) - min(enemy, 1);
  return men + weigh<Mode>(KING, first) + weigh<Mode>(EXTRA_KING, own - enemy - first);
}

function holdsOut(defender: u64, attacker: u64, kings: u64): bool {
  const equals = count(attacker) === count(defender) && (attacker & kings) !== 0;
  return (
    (defender & kings) !== 0 &&
    count(attacker) <= 3 &&
    (count(attacker) > count(defender) || equals)
  );
}

/** The percentage of its evaluation that a position is worth: it takes four pieces to catch a king. */
export function winnable(position: Position): i32 {
  const kings = position.kings;
  if (kings === 0 || rules.endingLimits !== EndingLimits.International) return 100;
  const drawish =
    holdsOut(position.own, position.enemy, kings) || holdsOut(position.enemy, position.own, kings);
  return drawish ? DRAWISH.value : 100;
}
