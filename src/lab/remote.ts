// The HTTP client with which the command line talks to a lab.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { causeOf, InputError, RunError } from "../system/errors.js";
import { TOKEN_VARIABLE } from "../system/secrets.js";
import type { TestDetails } from "./views.js";
import { NO_SUCH_ADDRESS } from "./wording.js";

const TOO_MANY = 429;
const UNAUTHORISED = 401;
const ATTEMPTS = 30;
/** The timeout is long, because the lab runs `git fetch` before it answers a submission. */
const ANSWER_MS = 300_000;
const UPLOAD_MS = 3_600_000;

type HeaderValues = Record<string, string>;

/** The lab did not answer, or a proxy answered in its place. The lab may be restarting. */
export class LabAway extends RunError {}

/** The lab accepted the token but rejected the request. */
export class Refused extends InputError {}

/** The lab has nothing with the requested number. */
export class NotFound extends InputError {}

/** Validates a lab's URL. The error omits the URL, which may contain a secret token. */
export function originOf(written: string): string {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (url !== undefined && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`)
    return url.origin;
  throw new InputError("expected http://HOST[:PORT] or https://HOST[:PORT], and nothing more");
}

export class RemoteLab {
  private readonly headers: HeaderValues = {};

  constructor(readonly origin: string) {
    const token = process.env[TOKEN_VARIABLE]?.trim() ?? "";
    // Check the token here, because Node's error for an invalid header could print the token.
    if (!/^[!-~]*$/.test(token)) throw new InputError(`${TOKEN_VARIABLE} does not hold a token`);
    if (token !== "") this.headers["Authorization"] = `Bearer ${token}`;
  }

  /** Submits the text of a run file, with or without weights for its first engine. */
  async submit(file: string, priority: number, weights?: Uint8Array): Promise<TestDetails> {
    if (weights === undefined) return this.sendSubmission("tests", { file, priority });
    // Check the token first. A lab does not read a stranger's upload, so the connection could
    // break before the lab's answer arrives.
    await this.ask("tests?limit=1");
    if (this.headers["Authorization"] === undefined)
      throw new InputError(`${this.origin}: this needs a token; put yours in ${TOKEN_VARIABLE}`);
    const form = new FormData();
    form.set("file", file);
    form.set("priority", String(priority));
    form.set("weights", new Blob([new Uint8Array(weights)]));
    return this.sendSubmission("uploads", form);
  }

  /** Repeats a submission whose answer was lost. Its key keeps the lab from queueing it twice. */
  private sendSubmission(path: string, body: object): Promise<TestDetails> {
    const headers = { "Idempotency-Key": randomUUID() };
    return this.ask<TestDetails>(path, body, headers).catch((error: unknown) => {
      if (!(error instanceof LabAway)) throw error;
      return this.ask(path, body, headers);
    });
  }

  /** Sends a GET, or a POST if there is a body. Retries after HTTP 429 (too many requests). */
  async ask<T>(path: string, body?: object, headers: HeaderValues = {}): Promise<T> {
    let response = await this.send(path, body, headers);
    for (let attempt = 1; response.status === TOO_MANY && attempt < ATTEMPTS; attempt++) {
      await sleep(1000 * Math.random());
      response = await this.send(path, body, headers);
    }
    const { ok, status } = response;
    const answer = await response.json().catch(() => undefined);
    if (ok && answer !== undefined) return answer;
    const reason: string | undefined = answer?.error;
    if (status >= 500) throw new LabAway(`${this.origin}: ${reason ?? `status ${status}`}`);
    if (reason === undefined || reason === NO_SUCH_ADDRESS)
      throw new InputError(
        `${this.origin} is not a lab (status ${status}); "damarena lab serve" starts one`,
      );
    if (status === 400) throw new Refused(reason);
    if (status === 404) throw new NotFound(`${this.origin}: ${reason}`);
    const advice = status === UNAUTHORISED ? `; put yours in ${TOKEN_VARIABLE}` : "";
    throw new InputError(`${this.origin}: ${reason}${advice}`);
  }

  private send(path: string, body: object | undefined, extra: HeaderValues): Promise<Response> {
    // For a form, `fetch` sets the content type itself.
    const isForm = body instanceof FormData;
    return fetch(`${this.origin}/api/lab/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        ...this.headers,
        ...extra,
        ...(!isForm && { "Content-Type": "application/json" }),
      },
      body: isForm ? body : body && JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(isForm ? UPLOAD_MS : ANSWER_MS),
    }).catch((error: unknown) => {
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      const first = cause instanceof AggregateError ? cause.errors[0] : cause;
      throw new LabAway(`${this.origin}: cannot reach the lab: ${causeOf(first)}`);
    });
  }
}
