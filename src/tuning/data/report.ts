// What an export of training data kept and dropped.

export const POSITION_FORMATS = ["text", "scored", "csv", "npy"] as const;
export type PositionFormat = "text" | "scored" | "csv" | "npy";

/** Counts of dropped positions. Each position is counted under the first reason that applies. */
export interface DroppedPositions {
  /** The positions before the end of the game's opening. */
  readonly opening: number;
  /** The positions in which either side can capture. */
  readonly notQuiet: number;
  readonly skipPlies: number;
  readonly minPieces: number;
  readonly maxScore: number;
  readonly duplicate: number;
  readonly sample: number;
}

export interface PositionsReport {
  readonly file: string;
  readonly format: PositionFormat;
  /** The number of positions written. Written and dropped positions add up to the plies played. */
  readonly positions: number;
  /** How many of the written positions have no score. */
  readonly unscored: number;
  readonly games: number;
  /** Forfeited and unfinished games, which are not among `games`. */
  readonly droppedGames: number;
  readonly dropped: DroppedPositions;
}

export type PositionsProgress =
  | { readonly step: "reading"; readonly games: number }
  | { readonly step: "rescoring"; readonly positions: number; readonly of: number }
  | { readonly step: "writing"; readonly positions: number };
