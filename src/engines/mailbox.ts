import { EngineFault, StartupTimeout } from "./fault.js";

/** More unread messages than this mean that the engine is flooding its output. */
const MAX_UNREAD = 10_000;

/** Node fires a timer at once if its delay is longer than this, which is about 25 days. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

interface Reader<Message> {
  resolve(message: Message): void;
  reject(error: Error): void;
}

export class Mailbox<Message> {
  private unread: Message[] = [];
  private reader: Reader<Message> | undefined;
  private failure: Error | undefined;

  put(message: Message): void {
    const { reader } = this;
    this.reader = undefined;
    if (reader !== undefined) reader.resolve(message);
    else if (this.unread.length < MAX_UNREAD) this.unread.push(message);
    else this.fail(new EngineFault("unreadable-move", "it floods its output with replies"));
  }

  /** Makes reads throw `error` after all earlier messages have been read. */
  fail(error: Error): void {
    this.failure ??= error;
    this.reader?.reject(this.failure);
    this.reader = undefined;
  }

  discardUnread(): void {
    this.unread = [];
  }

  /**
   * Waits for the next message without a time limit. This is used to wait for a move, because the
   * referee has its own timer for moves.
   */
  next(): Promise<Message> {
    const message = this.unread.shift();
    if (message !== undefined) return Promise.resolve(message);
    if (this.failure !== undefined) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.reader = { resolve, reject };
    });
  }

  /** Reads until `pick` returns a value. `what` names the expected message in a timeout error. */
  async until<T>(
    what: string,
    limitMs: number,
    pick: (message: Message) => T | undefined,
  ): Promise<T> {
    const timeUp = (): void => {
      this.reader?.reject(new StartupTimeout(what, limitMs));
      this.reader = undefined;
    };
    const timer = setTimeout(timeUp, Math.min(limitMs, MAX_TIMER_MS));
    try {
      for (;;) {
        const picked = pick(await this.next());
        if (picked !== undefined) return picked;
      }
    } finally {
      clearTimeout(timer);
    }
  }
}
