/** How a game stands. The host knows these by their numbers. */
export const enum Outcome {
  Open,
  Lost,
  Won,
  Repetition,
  KingMoves,
  SixteenMoves,
  FiveMoves,
  SevenMoves,
  TwoMoves,
}
