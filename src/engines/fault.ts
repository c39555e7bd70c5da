// The ways in which an engine can fail to give a move.

export type FaultKind =
  | "crash"
  | "hang"
  | "unreadable-move"
  /** It refused the position, or ended a game that was not over. */
  | "gave-up"
  /** These three are how a DXP engine may properly end a game. */
  | "claimed-draw"
  | "resigned"
  | "move-limit"
  /** Something else ended its process, such as the system when it is short of memory. */
  | "killed";

/** An engine gave something other than the reply that it owed. It is restarted before it plays again. */
export class EngineFault extends Error {
  override readonly name = "EngineFault";

  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message);
  }
}
