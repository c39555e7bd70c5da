// The ways in which an engine can fail to give a move.

/** Those that end a game. */
export type FaultReason =
  | "crash"
  | "hang"
  | "unreadable-move"
  /** It refused the position, or ended a game that was not over. */
  | "gave-up"
  /** These three are how a DXP engine may properly end a game. */
  | "claimed-draw"
  | "resigned"
  | "move-limit";

/** `killed`: something else ended its process, such as the system when it is short of memory. */
export type FaultKind = FaultReason | "killed";

/** An engine failed to give the reply that it was asked for. It is restarted before it plays again. */
export class EngineFault extends Error {
  override readonly name = "EngineFault";

  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message);
  }
}
