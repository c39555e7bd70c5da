import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { EVENT } from "./site.js";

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

export function currentRoute(): Route {
  const { pathname, searchParams } = new URL(
    location.hash.slice(1).replace(/^\/*/, "/"),
    // The base URL is a dummy, because a page that is opened as a file has no origin.
    "http://localhost",
  );
  const decoded = (part: string): string => new URLSearchParams(`part=${part}`).get("part") ?? "";
  return { path: pathname.split("/").filter(Boolean).map(decoded), query: searchParams };
}

/**
 * Changes parameters of the URL without adding a history entry. The new values are still there
 * after a reload, or when the user returns with the Back button.
 */
export function amendQuery(values: Values): void {
  const { path, query } = currentRoute();
  history.replaceState(
    history.state,
    "",
    linkTo(path, { ...Object.fromEntries(query), ...values }),
  );
  dispatchEvent(new HashChangeEvent("hashchange"));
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
    document.title = `${title} · ${EVENT ?? "damarena"}`;
  }, [title]);
}

/** Whether a key goes to a field. A checkbox and a file's button keep the focus, but take no text. */
export function isTyping({ target }: KeyboardEvent): boolean {
  const fields = 'input:not([type="checkbox"], [type="file"]), select, textarea';
  return target instanceof Element && target.matches(fields);
}

/** Keyboard shortcuts that work anywhere on the page, except in an input field. A letter matches in either case. */
export function useKeys(actions: Readonly<Record<string, () => void>>): void {
  // A layout effect, so that a key that is pressed right after a render gets the new actions.
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      if (
        isTyping(event) ||
        event.defaultPrevented ||
        event.altKey ||
        event.ctrlKey ||
        event.metaKey
      )
        return;
      const pressed = event.key.toLowerCase();
      const action = Object.entries(actions).find(([key]) => key.toLowerCase() === pressed)?.[1];
      if (action === undefined) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export function download(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([text])),
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
