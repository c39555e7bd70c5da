import { LIMITS, megabytes } from "../input/limits.js";

/** Thrown when received data violates a protocol. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";
}

function raise(error: ProtocolError): never {
  throw error;
}

/** Splits a stream into messages, even if a message is spread over several chunks. */
export class Framer {
  /** The incomplete message so far. It is `undefined` while an overlong message is skipped. */
  private unfinished: string | undefined = "";

  /** `onExcess` gets the error for an overlong message, which is skipped if nothing is thrown. */
  constructor(
    private readonly terminator: "\n" | "\0",
    private readonly onExcess: (error: ProtocolError) => void = raise,
  ) {}

  /** Calls `onMessage` for each message that this chunk completes. */
  take(piece: string, onMessage: (message: string) => void): void {
    let start = 0;
    for (let end; (end = piece.indexOf(this.terminator, start)) >= 0; start = end + 1) {
      this.extend(piece.slice(start, end));
      const message = this.unfinished;
      this.unfinished = "";
      if (message !== undefined) onMessage(message);
    }
    this.extend(piece.slice(start));
  }

  private extend(part: string): void {
    if (this.unfinished === undefined) return;
    this.unfinished += part;
    if (this.unfinished.length <= LIMITS.lineBytes) return;
    this.unfinished = undefined;
    this.onExcess(new ProtocolError(`a line is limited to ${megabytes(LIMITS.lineBytes)}`));
  }
}
