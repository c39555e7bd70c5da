import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { localTime } from "../../results/wording/numbers.js";
import type { Answer, Request } from "./api.js";
import { useStacking } from "./browser/stacking.js";
import { Unbroken } from "./unbroken.js";

/**
 * An error that leaves the page out of date stays at the edge of the window. While it is shown, the
 * style sheet hides everything of the class `live`.
 */
export function ErrorMessage({ error, retry, staleSince, urgent }: Request): VNode | null {
  const message = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (urgent === true) message.current?.scrollIntoView({ block: "nearest" });
  }, [error, urgent]);
  return error === undefined ? null : (
    <p ref={message} class={`error-message ${staleSince ? "stale" : ""}`} role="alert">
      <Unbroken text={error} />{" "}
      {staleSince && (
        <span>This page was last updated at {localTime(staleSince.toISOString())}. </span>
      )}
      {retry !== undefined && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </p>
  );
}

/** Shows the first error among the requests, or else the first loading message. */
export function Progress({ of: requests }: { of: readonly Request[] }): VNode {
  const failed = requests.filter(({ error }) => error !== undefined);
  const retries = failed.flatMap(({ retry }) => retry ?? []);
  const retryAll = (): void => retries.forEach((retry) => retry());
  const waiting = requests.find((request) => request.waiting !== undefined)?.waiting;
  return (
    <div aria-live="polite">
      <ErrorMessage {...failed[0]} retry={failed[0]?.retry && retryAll} />
      {failed.length === 0 && waiting !== undefined && <p class="waiting">{waiting}</p>}
    </div>
  );
}

interface LoadedProps<T> {
  readonly answer: Answer<T>;
  readonly children: (data: T) => ComponentChildren;
}

/** Shows a loading message until the first data arrives, and then the data, below any error. */
export function Loaded<T>({ answer, children }: LoadedProps<T>): VNode {
  const { data, error } = answer;
  return (
    <>
      <Progress of={data === undefined || error !== undefined ? [answer] : []} />
      {data !== undefined && children(data)}
    </>
  );
}

interface ButtonProps {
  readonly enabled: boolean;
  readonly onClick: () => void;
  readonly children: ComponentChildren;
}

/** A button that keeps the keyboard focus while it is unavailable, which a `disabled` button does not. */
export function Button({ enabled, onClick, children }: ButtonProps): VNode {
  return (
    <button aria-disabled={!enabled} onClick={() => enabled && onClick()}>
      {children}
    </button>
  );
}

export function Card({ title, children }: { title?: string; children: ComponentChildren }): VNode {
  return (
    <section class="card">
      {title !== undefined && <h2>{title}</h2>}
      {children}
    </section>
  );
}

export function Badge({ text, tone = "plain" }: { text: string; tone?: string }): VNode {
  return <span class={`badge ${tone}`}>{text}</span>;
}

interface TableProps {
  readonly rows: readonly (readonly ComponentChildren[])[];
  /**
   * One letter for each column: `l` aligns it left and `r` right, and `n` is for names, which may
   * break anywhere. A capital letter also hides the column on a phone. The last letter applies to all remaining columns.
   */
  readonly align: string;
}

const COLUMN_CLASSES: Readonly<Record<string, string>> = {
  r: "right",
  R: "right wide",
  L: "wide",
  n: "names",
};

/** A larger table scrolls within its card, because stacked rows of so many cells are hard to read. */
const MAX_STACKED_COLUMNS = 24;

/** If the table is too wide for its place, each row becomes a group of labelled figures. */
export function Table({ rows: [heading = [], ...rows], align }: TableProps): VNode {
  const classOf = (column: number): string | undefined =>
    COLUMN_CLASSES[align[column] ?? align.at(-1) ?? "l"];
  // A stacked row begins with its name, and with the number before that name. Those need no label.
  const nameColumn = /^[ln]/.test(align) ? 0 : align.indexOf("n");
  const labelOf = (column: number): string | undefined => {
    const label = heading[column];
    return typeof label === "string" && label !== "" && column > nameColumn ? label : undefined;
  };
  const columns = Array.from(
    { length: Math.max(heading.length, rows[0]?.length ?? 0) },
    (_, column) => column,
  );
  const box = useStacking(
    columns.length <= MAX_STACKED_COLUMNS,
    `${align} ${columns.length} ${rows.length}`,
  );
  return (
    <div class="scrolls" ref={box}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th class={classOf(column)}>{heading[column]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td
                  class={classOf(column)}
                  data-label={labelOf(column)}
                  data-heads={column === nameColumn || undefined}
                >
                  {typeof cell === "string" ? cell !== "" && <Unbroken text={cell} /> : cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A card that holds a table, above any `children`. It is left out if the table has no rows. */
export function TableCard(
  props: TableProps & { title?: string; children?: ComponentChildren },
): VNode | null {
  return props.rows.length < 2 ? null : (
    <Card title={props.title}>
      <Table rows={props.rows} align={props.align} />
      {props.children}
    </Card>
  );
}

export function Facts({ rows }: { rows: readonly (readonly string[])[] }): VNode {
  return (
    <dl class="facts">
      {rows.flatMap(([name, value]) => [
        <dt>{name}</dt>,
        <dd>
          <Unbroken text={value ?? ""} />
        </dd>,
      ])}
    </dl>
  );
}
