// The address bar, the keyboard and what the browser remembers.

import { useEffect, useState } from "preact/hooks";

export interface Route {
  readonly path: readonly string[];
  readonly query: URLSearchParams;
}

type Values = Readonly<Record<string, string | number | null | undefined>>;

export function queryOf(values: Values): string {
  const given = Object.entries(values).flatMap(([name, value]) =>
    (value ?? "") === "" ? [] : [[name, String(value)]],
  );
  return given.length === 0 ? "" : `?${new URLSearchParams(given).toString()}`;
}

export function linkTo(path: readonly (string | number)[], values: Values = {}): string {
  return `#/${path.map((part) => encodeURIComponent(part)).join("/")}${queryOf(values)}`;
}

function currentRoute(): Route {
  const { pathname, searchParams } = new URL(
    location.hash.slice(1).replace(/^\/*/, "/"),
    location.origin,
  );
  const decoded = (part: string): string => new URLSearchParams(`part=${part}`).get("part") ?? "";
  return { path: pathname.split("/").filter(Boolean).map(decoded), query: searchParams };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · damarena`;
  }, [title]);
}

/** Keys that work anywhere on the page, but for in a field. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const inField = event.target instanceof Element && event.target.matches("input, select");
      const action = Object.hasOwn(actions, event.key) ? actions[event.key] : undefined;
      if (inField || event.altKey || event.ctrlKey || event.metaKey || action === undefined) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

function recalled<T>(key: string, initial: T): T {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
  } catch {
    return initial;
  }
}

/** State that outlasts a reload, where the browser allows it. */
export function useRemembered<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => recalled(key, initial));
  const remember = (next: T): void => {
    setValue(next);
    try {
      localStorage.setItem(key, JSON.stringify(next));
    } catch {
      // The page works on without a memory.
    }
  };
  return [value, remember];
}

export function download(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([text])),
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
