import type { ComponentChildren, VNode } from "preact";
import type { Request } from "./api.js";

export function ErrorMessage({ error, retry }: Request): VNode | null {
  return error === undefined ? null : (
    <p class="error-message" role="alert">
      {error} {retry !== undefined && <button onClick={retry}>Try again</button>}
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
      <ErrorMessage error={failed[0]?.error} retry={failed[0]?.retry && retryAll} />
      {failed.length === 0 && waiting !== undefined && <p class="waiting">{waiting}</p>}
    </div>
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

export function Badge({ kind, children }: { kind: string; children: ComponentChildren }): VNode {
  return <span class={`badge ${kind}`}>{children}</span>;
}

interface TableProps {
  readonly rows: readonly (readonly ComponentChildren[])[];
  /** `l` or `r` for each column's alignment. The last letter repeats. A capital hides the column on a phone. */
  readonly align: string;
}

export function Table({ rows: [heading = [], ...rows], align }: TableProps): VNode {
  const classOf = (column: number): string => {
    const letter = align[column] ?? align.at(-1) ?? "l";
    return `${/r/i.test(letter) ? "right" : ""} ${/[LR]/.test(letter) ? "wide" : ""}`;
  };
  const columns = Array.from(
    { length: Math.max(heading.length, rows[0]?.length ?? 0) },
    (_, column) => column,
  );
  return (
    <div class="scrolls">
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
                <td class={classOf(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Facts({ rows }: { rows: readonly (readonly string[])[] }): VNode {
  return (
    <dl class="facts">{rows.flatMap(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly value: string;
  /** Each option is a value, or a pair of a value and its label. */
  readonly options: readonly (string | readonly [string, string])[];
  readonly onChange: (value: string) => void;
}

export function Choice({ label, value, options, onChange }: ChoiceProps): VNode {
  return (
    <label>
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map((option) =>
          typeof option === "string" ? (
            <option value={option}>{option}</option>
          ) : (
            <option value={option[0]}>{option[1]}</option>
          ),
        )}
      </select>
    </label>
  );
}
