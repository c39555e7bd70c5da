// Asking the server.

import { useEffect, useState } from "preact/hooks";

/** A GET, or with a body a POST. A refusal throws, with the server's reason. */
export async function ask<T>(path: string, body?: object): Promise<T> {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, body === undefined ? {} : post).catch(() => {
    throw new Error('The server does not answer. Is "damarena serve" still running?');
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Answer<T> {
  /** The latest answer. It stays while a newer one is awaited, so that nothing flickers. */
  readonly data?: T;
  /** Whether `data` answers the present question. */
  readonly fresh: boolean;
  readonly error?: string;
}

export interface Question<T> {
  readonly body?: object;
  /** How long to wait before asking again, if at all. */
  readonly repeatMs?: (data: T) => number | undefined;
}

const RETRY_MS = 3000;

export function useAnswer<T>(path: string, { body, repeatMs }: Question<T> = {}): Answer<T> {
  const question = JSON.stringify([path, body]);
  const [state, setState] = useState<{ question?: string; data?: T; error?: string }>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    const later = (ms: number | undefined): void => {
      if (ms !== undefined)
        timer = setTimeout(() => (document.hidden ? later(ms) : void load()), ms);
    };
    const load = async (): Promise<void> => {
      try {
        const data = await ask<T>(path, body);
        if (!wanted) return;
        setState({ question, data });
        later(repeatMs?.(data));
      } catch (error) {
        if (!wanted) return;
        setState((before) => ({ ...before, error: reasonOf(error) }));
        later(repeatMs && RETRY_MS);
      }
    };
    void load();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [question]);
  return { data: state.data, error: state.error, fresh: state.question === question };
}
