/** Node fires a timer immediately if its delay is longer than this. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/**
 * Enforces the deadline for an engine's answer. Setting a timer for each move would slow down very
 * fast games. So the timer of an earlier move keeps running, and when it fires, it is set again for
 * the current deadline.
 */
export class Watchdog {
  private timer: NodeJS.Timeout | undefined;
  private timerDueMs = Infinity;
  private deadlineMs = Infinity;
  private expire: ((nothing: undefined) => void) | undefined;

  /** Waits for the answer, or returns `undefined` if the deadline comes first. */
  within<T>(answer: Promise<T>, deadlineMs: number): Promise<T | undefined> {
    this.deadlineMs = deadlineMs;
    if (deadlineMs < this.timerDueMs) this.setTimer();
    return new Promise((resolve, reject) => {
      this.expire = resolve;
      answer.then(resolve, reject);
    });
  }

  dismiss(): void {
    clearTimeout(this.timer);
    this.timerDueMs = Infinity;
  }

  private setTimer(): void {
    clearTimeout(this.timer);
    this.timerDueMs = this.deadlineMs;
    const waitMs = Math.max(1, Math.ceil(this.deadlineMs - performance.now()));
    this.timer = setTimeout(() => this.check(), Math.min(waitMs, MAX_TIMER_MS));
  }

  private check(): void {
    if (performance.now() <= this.deadlineMs) return this.setTimer();
    this.timerDueMs = Infinity;
    const { expire } = this;
    // `setImmediate` lets Node read its pipes first, so an answer that has already arrived counts.
    setImmediate(() => expire?.(undefined));
  }
}
