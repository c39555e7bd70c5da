import { LIMITS, megabytes } from "../input/limits.js";

/** Bytes that break a protocol. The message says how. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";
}

/** Puts messages together from a stream that may be cut anywhere. */
export class Framer {
  private unfinished = "";

  constructor(private readonly terminator: "\n" | "\0") {}

  /** Hands on each message that `piece` completes. One that outgrows the limit throws a `ProtocolError`. */
  take(piece: string, onMessage: (message: string) => void): void {
    let start = 0;
    for (let end; (end = piece.indexOf(this.terminator, start)) >= 0; start = end + 1) {
      const message = this.unfinished + piece.slice(start, end);
      this.unfinished = "";
      onMessage(message);
    }
    this.unfinished += piece.slice(start);
    if (this.unfinished.length <= LIMITS.lineBytes) return;
    this.unfinished = "";
    throw new ProtocolError(`a line is limited to ${megabytes(LIMITS.lineBytes)}`);
  }
}
