// From games to records, in the kernel.

import { parseSetUp } from "../../notation/fen.js";
import { pointsOfWhite } from "../../notation/pdn-tags.js";
import { gameFrom } from "../../openings/opening.js";
import { rulesKernel } from "../../rules/kernel-file.js";
import { Kernel } from "../../rules/kernel.js";
import type { Position } from "../../rules/position.js";
import { Numbering } from "../../store/numbering.js";
import type { TrainingGame } from "../training-games.js";
import { RECORD_BYTES, Records } from "./records.js";

const BATCH_BYTES = 16_384 * RECORD_BYTES;
const SPACE = " ".charCodeAt(0);
const NO_SEARCHES = new Uint8Array();

/** The most that a game needs: its records, and behind them its searches and its moves. */
function roomFor({ moves, searches }: TrainingGame): { records: number; all: number } {
  const records = Math.ceil(moves.length / "1-6 ".length) * RECORD_BYTES;
  return { records, all: records + (searches?.length ?? 0) + moves.length + 1 };
}

class Recorder {
  private readonly kernel = new Kernel(rulesKernel());
  private area: Buffer = Buffer.alloc(0);
  private filled = 0;
  /** The two games of a pair start alike, and reading a FEN takes longer than a replay. */
  private setUp: { readonly fen: string | null; readonly start: Position } | undefined;

  hasRoomFor(game: TrainingGame): boolean {
    return this.filled + roomFor(game).all <= this.area.length;
  }

  /** Makes room for a game, at the cost of the records so far. */
  clearFor(game: TrainingGame): void {
    this.filled = 0;
    if (this.hasRoomFor(game)) return;
    const { exports } = this.kernel;
    const bytes = Math.max(BATCH_BYTES, 2 * roomFor(game).all);
    const address = exports.allocate(bytes);
    this.area = Buffer.from(exports.memory.buffer, address, bytes);
  }

  get records(): Records {
    return new Records(this.area.subarray(0, this.filled));
  }

  add(game: TrainingGame, group: number): void {
    const { kernel, area } = this;
    const { fen, variant, moves } = game;
    const searches = game.searches ?? NO_SEARCHES;
    const searchesAt = this.filled + roomFor(game).records;
    const movesAt = searchesAt + searches.length;
    area.set(searches, searchesAt);
    const movesEnd = movesAt + area.write(moves, movesAt, "latin1");
    area[movesEnd] = SPACE;

    if (this.setUp?.fen !== fen) this.setUp = { fen, start: parseSetUp(fen, variant) };
    const { start } = this.setUp;
    const base = area.byteOffset;
    const begin = (): void => {
      kernel.load(start);
      kernel.exports.beginRecords(
        base + this.filled,
        group,
        pointsOfWhite(game.result),
        game.openingPlies,
        base + searchesAt,
        searches.length,
      );
    };

    begin();
    if (moves !== "" && kernel.exports.recordMoves(base + movesAt, base + movesEnd + 1) === 0) {
      // The kernel cannot read a capture that is written with its route. Those are rare.
      begin();
      for (const [ply, move] of gameFrom(fen, moves.split(" "), variant).moves.entries()) {
        kernel.exports.recordPosition(ply, move.from, move.to);
        kernel.play(move);
      }
    }
    this.filled = kernel.exports.recordsEnd() - base;
  }
}

/**
 * The quiet positions after the opening, in the order of play, from games of one variant. The groups
 * of the `earlier` games take the first numbers.
 */
export function* recordsOf(
  games: Iterable<TrainingGame>,
  earlier: Iterable<TrainingGame> = [],
): Generator<Records> {
  const recorder = new Recorder();
  const groups = new Numbering();
  try {
    for (const { group } of earlier) groups.numberOf(group);
    let last = { group: "", number: 0 };
    for (const game of games) {
      if (!recorder.hasRoomFor(game)) {
        yield recorder.records;
        recorder.clearFor(game);
      }
      const { group } = game;
      if (group !== last.group) last = { group, number: groups.numberOf(group) };
      recorder.add(game, last.number);
    }
    yield recorder.records;
  } finally {
    groups.close();
  }
}
