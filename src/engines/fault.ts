import { InputError } from "../system/errors.js";

/** The ways in which an engine can fail to move, each of which ends the game. */
export type FaultReason =
  | "crash"
  | "hang"
  | "unreadable-move"
  /** The engine rejected the position, or ended a game that was not over. */
  | "gave-up"
  /** This reason and the next two are legitimate ways for a DXP engine to end a game. */
  | "claimed-draw"
  | "resigned"
  | "move-limit";

/** `killed` means that the process was ended from outside, for example when memory was short. */
export type FaultKind = FaultReason | "killed";

/** An engine failed to give the requested reply. It is restarted before it plays again. */
export class EngineFault extends Error {
  override readonly name = "EngineFault";

  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message);
  }
}

/** An engine did not reply or connect within the time limit for start-up. */
export class StartupTimeout extends EngineFault {
  constructor(awaited: string, limitMs: number) {
    super("hang", `no ${awaited} within ${limitMs / 1000} s`);
  }
}

/** An engine reported an error before a game. `reported` is the message without the advice. */
export class SetupError extends InputError {
  constructor(readonly reported: string) {
    super(`${reported}; if that is harmless, put setupErrors = "warn" in its definition`);
  }
}
