// Posts a message to a webhook when a lab's test ends. The webhook's URL is a secret, because
// anyone who has it can write to the team's chat, so no message in this file includes it.

import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, InputError } from "../../system/errors.js";

const ANSWER_MS = 10_000;
/** The pauses before the second and the third attempt. */
const RETRY_MS = [1000, 10_000];
/** How long a lab that is stopping waits for the messages that it is still sending. */
const CLOSING_MS = 2000;
const TOO_MANY = 429;

export function webhookUrl(written: string): URL {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  // Credentials are refused, because `fetch` rejects them with an error that quotes the URL.
  if (url !== undefined && /^https?:$/.test(url.protocol) && url.username + url.password === "")
    return url;
  throw new InputError("expected an http:// or https:// URL, without a user name or password");
}

interface Failure {
  readonly reason: string;
  /** Whether another attempt may succeed, and cannot show the message twice. */
  readonly canRetry: boolean;
}

export class Notifier {
  private readonly sending = new Set<Promise<void>>();
  private readonly stopper = new AbortController();

  constructor(
    private readonly url: URL,
    private readonly warn: (message: string) => void,
  ) {}

  /** Sends the message about a test in the background. A failure only gives a warning. */
  post(test: number, message: object): void {
    const sent = this.deliver(test, JSON.stringify(message)).finally(() =>
      this.sending.delete(sent),
    );
    this.sending.add(sent);
  }

  async close(): Promise<void> {
    const timer = setTimeout(() => this.stopper.abort(), CLOSING_MS);
    await Promise.all(this.sending);
    clearTimeout(timer);
  }

  private async deliver(test: number, body: string): Promise<void> {
    const { signal } = this.stopper;
    let failure = await this.attempt(body);
    for (const pauseMs of RETRY_MS) {
      if (failure?.canRetry !== true) break;
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
      if (!signal.aborted) failure = await this.attempt(body);
    }
    if (failure !== undefined)
      this.warn(`test ${test}: the message for --notify was not delivered: ${failure.reason}`);
  }

  private async attempt(body: string): Promise<Failure | undefined> {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), ANSWER_MS);
    const signal = AbortSignal.any([this.stopper.signal, timeout.signal]);
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body,
        redirect: "manual",
        signal,
      });
      await response.body?.cancel();
      const { ok, status } = response;
      const reason = `the receiver answered with status ${status}`;
      return ok ? undefined : { reason, canRetry: status === TOO_MANY || status === 503 };
    } catch (error) {
      if (signal.aborted) return { reason: "the receiver did not answer in time", canRetry: false };
      // Only the error's code is shown, because its text may include the address.
      const code = codeOf(error instanceof Error ? error.cause : error) ?? "no connection";
      return { reason: `cannot reach the receiver (${code})`, canRetry: false };
    } finally {
      clearTimeout(timer);
    }
  }
}
