/** The state of a game. The host relies on the numeric values. */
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
