// Turns stored games into records.

import { GameReplay } from "../../game/replay.js";
import { Numbering } from "../../store/numbering.js";
import type { TrainingGame } from "../training-games.js";
import { RECORD_BYTES, Records } from "./records.js";

const BATCH_BYTES = 16_384 * RECORD_BYTES;

/**
 * Yields the quiet positions after each game's opening, in order. All games must be of one variant.
 * Each record holds the number of its group (the games with the same opening). The groups of the
 * `earlier` games get the first numbers, but those games yield no positions.
 */
export function* recordsOf(
  games: Iterable<TrainingGame>,
  earlier: Iterable<TrainingGame> = [],
): Generator<Records> {
  const replay = new GameReplay();
  let batch = new Uint8Array();
  let filled = 0;
  const groups = new Numbering();
  try {
    for (const { group } of earlier) groups.numberOf(group);
    let last = { group: "", number: 0 };
    for (const game of games) {
      const { group } = game;
      if (group !== last.group) last = { group, number: groups.numberOf(group) };
      replay.read(game);
      const records = replay.takeTrainingRecords(last.number, game.result);
      if (filled + records.length > batch.length) {
        yield new Records(batch.subarray(0, filled));
        filled = 0;
        if (records.length > batch.length) batch = new Uint8Array(BATCH_BYTES + records.length);
      }
      batch.set(records, filled);
      filled += records.length;
    }
    yield new Records(batch.subarray(0, filled));
  } finally {
    groups.close();
  }
}
