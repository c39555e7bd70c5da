// Requests to the server. All pages handle waiting, errors and retries through two hooks:
// `useLoaded` for the data that a page needs, and `useAction` for what the user triggers.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { InputError } from "../../system/errors.js";
import { noteControls } from "./browser/moved-controls.js";
import { SITE } from "./site.js";

/** The server rejected the request itself, so sending the same request again will not help. */
export class Refusal extends InputError {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** The server did not answer, or a proxy answered in its place. */
class NoAnswer extends Error {}

const NO_ANSWER = "The server does not answer.";
const LIKELY_CAUSE =
  SITE === "lab"
    ? "The lab may be restarting, or your connection may be down."
    : 'Is "damarena serve" still running?';

const TOO_BUSY = 429;
const UNAUTHORISED = 401;

/** The window event that is sent when the lab no longer accepts this browser's session. */
export const SIGNED_OUT = "signedout";
/** The window event that is sent when a request succeeds after the server did not answer. */
const SERVER_RETURNED = "serverreturned";

/** Sends a GET request, or a POST if there is a body. A failure throws the server's error message. */
export async function ask<T>(
  path: string,
  body?: object,
  headers?: Record<string, string>,
): Promise<T> {
  const post =
    body instanceof FormData
      ? { method: "POST", headers, body }
      : {
          method: "POST",
          headers: { "Content-Type": "application/json", ...headers },
          body: JSON.stringify(body),
        };
  const response = await fetch(`/api/${path}`, body === undefined ? {} : post).catch(() => {
    throw new NoAnswer(`${NO_ANSWER} ${LIKELY_CAUSE}`);
  });
  const { ok, status } = response;
  const answer = await response.json().catch(() => {
    throw new NoAnswer(`The server's answer cannot be read (status ${status}).`);
  });
  if (ok) return answer;
  if (status === UNAUTHORISED) dispatchEvent(new Event(SIGNED_OUT));
  throw status < 500 && status !== TOO_BUSY
    ? new Refusal(answer.error, status)
    : new Error(answer.error);
}

/** The state of a request, as `Progress` shows it. */
export interface Request {
  /** A message that says what the page is waiting for. */
  readonly waiting?: string;
  readonly error?: string;
  /** Present after a failure that may be temporary. */
  readonly retry?: () => void;
  /** Set if the page's data can no longer be refreshed. It is the time of the last answer. */
  readonly staleSince?: Date;
  /** True for the error of something that the user has just done, which must be brought into view. */
  readonly urgent?: boolean;
}

function failureOf(error: unknown, retry: () => void): Request {
  return {
    error: error instanceof Error ? error.message : String(error),
    retry: error instanceof InputError ? undefined : retry,
  };
}

export interface Answer<T> extends Request {
  /** The latest response. It is kept while a newer one loads, so that the page does not flicker. */
  readonly data?: T;
  /** Whether `data` belongs to the current `key`, and not to an earlier one. */
  readonly fresh: boolean;
  /** Sends the request again at once. */
  readonly reload: () => void;
}

/** The time between two requests for data that keeps changing. */
type Repeat<T> = number | ((data: T) => number);

const FIRST_RETRY_MS = 1000;
const MAX_RETRY_MS = 8000;
/** A refresh that takes longer is reported, because a lost connection may give no error for minutes. */
const OVERDUE_MS = 15_000;

/** Returns a new object whenever `key` changes, even if `key` returns to an earlier value. */
function useKeyToken(key: unknown): object {
  return useMemo(() => ({}), [JSON.stringify(key)]);
}

/**
 * Calls `load` whenever `key` changes, and again after a temporary failure. When the server rejects
 * the request, the earlier data is cleared, because it may have been deleted. If `load` is
 * undefined, no request is made.
 */
export function useLoaded<T>(
  key: unknown,
  load: ((left: AbortSignal) => Promise<T>) | undefined,
  repeatMs?: Repeat<T>,
): Answer<T> {
  const [reloads, setReloads] = useState(0);
  const keyToken = useKeyToken([key, load === undefined, reloads]);
  const [answer, setAnswer] = useState<{ keyToken: object; data: T; at: Date } | undefined>(
    undefined,
  );
  const [failure, setFailure] = useState<(Request & { keyToken: object }) | undefined>(undefined);
  useEffect(() => {
    if (load === undefined) return undefined;
    const left = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    let failures = 0;
    let hasLoaded = false;
    let wasLost = false;
    const later = (ms: number): void => {
      clearTimeout(timer);
      timer = setTimeout(() => (document.hidden ? later(ms) : void attempt()), ms);
    };
    const retry = (): void => {
      // Data that is out of date stays marked until the server answers.
      if (!hasLoaded) setFailure(undefined);
      later(0);
    };
    const attempt = async (): Promise<void> => {
      if (hasLoaded)
        timer = setTimeout(() => setFailure({ keyToken, error: NO_ANSWER }), OVERDUE_MS);
      try {
        const data = await load(left.signal);
        if (left.signal.aborted) return;
        if (wasLost) dispatchEvent(new Event(SERVER_RETURNED));
        [failures, hasLoaded, wasLost] = [0, true, false];
        if (repeatMs !== undefined) noteControls();
        setAnswer({ keyToken, data, at: new Date() });
        setFailure(undefined);
        if (repeatMs !== undefined) later(typeof repeatMs === "number" ? repeatMs : repeatMs(data));
      } catch (error) {
        if (left.signal.aborted) return;
        wasLost ||= error instanceof NoAnswer;
        setFailure({ keyToken, ...failureOf(error, retry) });
        if (error instanceof InputError) setAnswer(undefined);
        if (!(error instanceof InputError) || repeatMs !== undefined)
          later(Math.min(FIRST_RETRY_MS * 2 ** failures++, MAX_RETRY_MS));
      }
    };
    void attempt();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [keyToken]);

  const fresh = answer?.keyToken === keyToken;
  const { error, retry } = failure?.keyToken === keyToken ? failure : {};
  const waiting = load !== undefined && !fresh && error === undefined ? "Loading…" : undefined;
  const reload = (): void => setReloads((count) => count + 1);
  const staleSince = error !== undefined && repeatMs !== undefined ? answer?.at : undefined;
  return { data: answer?.data, fresh, error, retry, staleSince, waiting, reload };
}

/** Loads a path of the server's API, as `useLoaded` does. If `path` is undefined, no request is made. */
export function useAnswer<T>(
  path: string | undefined,
  { body, repeatMs }: { readonly body?: object; readonly repeatMs?: Repeat<T> } = {},
): Answer<T> {
  const load = path === undefined ? undefined : () => ask<T>(path, body);
  return useLoaded([path, body], load, repeatMs);
}

export interface Action extends Request {
  /**
   * Starts `work` and shows the `waiting` message. The signal `left` aborts when a new action
   * starts, the key changes or the user leaves the page. After that, `work` must change no state.
   */
  readonly run: (waiting: string, work: (left: AbortSignal) => Promise<void>) => void;
  /** Clears the error message. */
  readonly dismiss: () => void;
}

/** Runs one action at a time. A new action or a new `key` aborts the running action and clears its message. */
export function useAction(key: unknown): Action {
  const [state, setState] = useStateOf<Request>(key);
  const current = useRef<AbortController | undefined>(undefined);
  // When `key` changes, abort the old key's action. A layout effect runs before the next click. An
  // ordinary effect could run after that click, and abort an action of the new key.
  useLayoutEffect(() => () => current.current?.abort(), [useKeyToken(key)]);

  const run: Action["run"] = (waiting, work) => {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    const end = (result: Request): void => {
      if (!signal.aborted) setState(result);
    };
    setState({ waiting });
    work(signal).then(
      () => end({}),
      (error: unknown) => {
        end({ ...failureOf(error, () => run(waiting, work)), urgent: true });
        if (error instanceof NoAnswer)
          addEventListener(SERVER_RETURNED, () => end({}), { once: true, signal });
      },
    );
  };
  return { ...state, run, dismiss: () => setState({}) };
}

/** Like `useState`, but the value is reset whenever `key` changes. */
export function useStateOf<T>(key: unknown): [T | undefined, (value: T | undefined) => void] {
  const keyToken = useKeyToken(key);
  const [state, setState] = useState<{ keyToken?: object; value?: T }>({});
  return [
    state.keyToken === keyToken ? state.value : undefined,
    (value) => setState({ keyToken, value }),
  ];
}
