const NEWLINE = 10;

/** A set of openings that lead to different positions. It is stored as text, one line for each. */
export class Book {
  /** @internal */
  readonly bytes: Buffer;
  private readonly starts: Uint32Array;

  constructor(bytes: Uint8Array) {
    this.bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const starts = [0];
    for (let at = 0; (at = this.bytes.indexOf(NEWLINE, at) + 1) > 0;) starts.push(at);
    this.starts = Uint32Array.from(starts);
  }

  static of(openings: readonly string[]): Book {
    return new Book(Buffer.from(openings.map((opening) => `${opening}\n`).join(""), "latin1"));
  }

  get size(): number {
    return this.starts.length - 1;
  }

  opening(index: number): string {
    return this.bytes.toString("latin1", this.starts[index], this.starts[index + 1]).trimEnd();
  }

  *[Symbol.iterator](): Generator<string> {
    for (let index = 0; index < this.size; index++) yield this.opening(index);
  }
}
