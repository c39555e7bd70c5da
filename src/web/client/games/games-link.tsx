import { createContext, type ComponentChildren, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { GameFilter } from "../../../store/finding/filter.js";
import { linkTo } from "../browser.js";

/** The run that game links point to, or `undefined` in a standalone report, which has no links. */
export const LinkedRun = createContext<number | undefined>(undefined);

interface GamesLinkProps {
  /** The filter for the linked list. A field must not hold an array of values. */
  readonly filter?: GameFilter;
  /** The number of matching games. With 0, plain text is shown instead of a link. */
  readonly count?: number;
  readonly class?: string;
  readonly title?: string;
  readonly children: ComponentChildren;
}

export function GamesLink({ filter = {}, count, children, ...looks }: GamesLinkProps): VNode {
  const run = useContext(LinkedRun);
  if (run === undefined || count === 0) return <span {...looks}>{children}</span>;
  const values = Object.entries(filter).map(([name, value]) => [name, value?.toString()]);
  return (
    <a {...looks} href={linkTo(["games"], { run, ...Object.fromEntries(values) })}>
      {children}
    </a>
  );
}
