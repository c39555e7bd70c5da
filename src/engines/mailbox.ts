import { EngineFault } from "./fault.js";

/** No protocol has an engine say this much that nobody has asked for. */
const MOST_UNREAD = 10_000;

interface Reader<Message> {
  resolve(message: Message): void;
  reject(error: Error): void;
}

/** An engine's messages, for one reader to wait on. */
export class Mailbox<Message> {
  private unread: Message[] = [];
  private reader: Reader<Message> | undefined;
  private failure: Error | undefined;

  put(message: Message): void {
    const { reader } = this;
    this.reader = undefined;
    if (reader !== undefined) reader.resolve(message);
    else if (this.unread.length < MOST_UNREAD) this.unread.push(message);
    else this.fail(new EngineFault("unreadable-move", "it floods its output with replies"));
  }

  /** Nothing more will come. What came before can still be read. */
  fail(error: Error): void {
    this.failure ??= error;
    this.reader?.reject(this.failure);
    this.reader = undefined;
  }

  discardUnread(): void {
    this.unread = [];
  }

  /** Has no limit of its own: it is for moves, which the referee times. */
  next(): Promise<Message> {
    const message = this.unread.shift();
    if (message !== undefined) return Promise.resolve(message);
    if (this.failure !== undefined) return Promise.reject(this.failure);
    return new Promise((resolve, reject) => {
      this.reader = { resolve, reject };
    });
  }

  /** Reads until `pick` makes something of a message. `what` names that message in a complaint. */
  async until<T>(
    what: string,
    limitMs: number,
    pick: (message: Message) => T | undefined,
  ): Promise<T> {
    const timer = setTimeout(
      () => {
        this.reader?.reject(new EngineFault("hang", `no ${what} within ${limitMs / 1000} s`));
        this.reader = undefined;
      },
      Math.min(limitMs, 2 ** 31 - 1),
    );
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
