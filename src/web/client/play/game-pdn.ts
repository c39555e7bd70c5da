import { localDay } from "../../../input/days.js";
import { makeSetUp } from "../../../notation/fen.js";
import { makeLineText } from "../../../notation/move-text.js";
import { makeResult, resultOf, variantTags, type Tag } from "../../../notation/pdn-tags.js";
import { makePdn } from "../../../notation/pdn-writer.js";
import { opposite, type Colour } from "../../../rules/colour.js";
import { gameOf } from "../../board-view.js";
import type { SavedGame } from "./saved-game.js";

export function pdnOf({ game: spec, engine, level, colour, resigned }: SavedGame): string {
  const game = gameOf(spec);
  const { start, moves } = game;
  const winner = resigned ? opposite(colour) : game.outcome()?.winner;
  const nameOf = (side: Colour): string => (side === colour ? "You" : `${engine}, level ${level}`);
  const fen = makeSetUp(start);
  const tags: Tag[] = [
    ["Event", "damarena game"],
    ["Date", localDay(new Date()).replaceAll("-", ".")],
    ["White", nameOf("white")],
    ["Black", nameOf("black")],
    ["Result", makeResult(winner === undefined ? "*" : resultOf(winner), spec.variant)],
    ...variantTags(spec.variant),
    ...(fen === null ? [] : [["FEN", fen] as const]),
    ["PlyCount", String(moves.length)],
  ];
  return makePdn({
    tags,
    firstToMove: start.turn,
    moves: makeLineText(start, moves).join(" "),
    notes: [],
  });
}
