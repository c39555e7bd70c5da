/** The state of a game. The JavaScript code that calls the kernel relies on the numeric values. */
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
