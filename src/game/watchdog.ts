const CHECK_EVERY_MS = 10;

/**
 * Ends the wait for an answer at its deadline. One slow timer serves a whole game, because setting
 * one for each move would cost a good part of what a quick move costs.
 */
export class Watchdog {
  private timer: NodeJS.Timeout | undefined;
  private deadlineMs = Infinity;
  private expire: ((nothing: undefined) => void) | undefined;

  /** `undefined` if the deadline comes first. */
  within<T>(answer: Promise<T>, deadlineMs: number): Promise<T | undefined> {
    this.timer ??= setInterval(() => this.check(), CHECK_EVERY_MS);
    this.deadlineMs = deadlineMs;
    return new Promise((resolve, reject) => {
      this.expire = resolve;
      answer.then(resolve, reject);
    });
  }

  dismiss(): void {
    clearInterval(this.timer);
  }

  private check(): void {
    const { expire } = this;
    // `setImmediate` lets Node read its pipes first, so an answer that has already arrived counts.
    if (performance.now() > this.deadlineMs) setImmediate(() => expire?.(undefined));
  }
}
