import { useEffect } from "preact/hooks";

/** Calls `reload` when the user returns to this tab. It is for stored data that is too slow to poll. */
export function useTabReturn(reload: () => void): void {
  useEffect(() => {
    const follow = (): void => {
      if (!document.hidden) reload();
    };
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  });
}
