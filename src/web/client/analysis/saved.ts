// The analyses that this browser keeps. None is ever dropped to make room, and a tab never
// overwrites a change that it has not seen.

import { isRecord, keep, recall } from "../browser/storage.js";

const KEY = "damarena.analyses";

/** Browsers store this, so changes to its fields must be compatible. */
export interface Saved {
  readonly id: string;
  readonly title: string;
  readonly pdn: string;
  readonly savedMs: number;
}

export function isSaved(value: unknown): value is Saved {
  if (!isRecord(value) || typeof value.savedMs !== "number") return false;
  return [value.id, value.title, value.pdn].every((field) => typeof field === "string");
}

function listIn(storage: "localStorage" | "sessionStorage"): Saved[] {
  return recall(storage, KEY, Array.isArray)?.filter(isSaved) ?? [];
}

let refused: readonly Saved[] | undefined;

/** The analyses for which the shared storage had no room. They last only as long as this tab. */
export function refusedAnalyses(): readonly Saved[] {
  if (refused === undefined) setRefused(listIn("sessionStorage"));
  return refused ?? [];
}

function askBeforeLeaving(event: Event): void {
  event.preventDefault();
}

function setRefused(list: readonly Saved[]): void {
  refused = list;
  keep("sessionStorage", KEY, list);
  if (list.length > 0) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}

function without(list: readonly Saved[], { id }: Saved): Saved[] {
  return list.filter((other) => other.id !== id);
}

/** The latest comes first. */
export function savedAnalyses(): Saved[] {
  const all = [...refusedAnalyses(), ...listIn("localStorage")];
  return all.toSorted((a, b) => b.savedMs - a.savedMs);
}

function isUnchanged({ id, pdn }: Saved): boolean {
  return savedAnalyses().some((other) => other.id === id && other.pdn === pdn);
}

function newId(): string {
  return Math.random().toString(36).slice(2);
}

/** Replaces `before`. If another tab has changed that analysis meanwhile, both versions are kept. */
export function save(title: string, pdn: string, before: Saved | undefined): Saved {
  const id = before !== undefined && isUnchanged(before) ? before.id : newId();
  const saved = { id, title, pdn, savedMs: Date.now() };
  const stored = listIn("localStorage");
  const others = without(refusedAnalyses(), saved);
  if (keep("localStorage", KEY, [saved, ...without(stored, saved)])) {
    setRefused(others);
    return saved;
  }
  // The older version stays in the shared storage, so the new one needs an id of its own.
  const copy = stored.some((other) => other.id === id) ? { ...saved, id: newId() } : saved;
  setRefused([copy, ...others]);
  return copy;
}

/** Deletes an analysis unless another tab has changed it. That may make room for refused ones. */
export function discard(saved: Saved): void {
  if (!isUnchanged(saved)) return;
  const [stored, waiting] = [
    without(listIn("localStorage"), saved),
    without(refusedAnalyses(), saved),
  ];
  const fits = keep("localStorage", KEY, [...waiting, ...stored]);
  if (!fits) keep("localStorage", KEY, stored);
  setRefused(fits ? [] : waiting);
}
