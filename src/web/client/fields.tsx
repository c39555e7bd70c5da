// The controls of forms.

import type { InputHTMLAttributes, VNode } from "preact";
import { useId } from "preact/hooks";
import { useStateOf } from "./api.js";
import { amendQuery, useRoute } from "./browser.js";

export interface FieldAttributes extends Pick<
  InputHTMLAttributes,
  "placeholder" | "min" | "required" | "autocomplete"
> {
  readonly type?: "search" | "number" | "password";
  /** Values that the browser suggests while the user types. */
  readonly offers?: readonly string[];
}

interface FieldProps extends FieldAttributes {
  readonly label: string;
  readonly class?: string;
  readonly value: string;
  /** Called after every key press. */
  readonly onInput?: (text: string) => void;
  /** Called when the user presses Enter or leaves the field. */
  readonly onChange?: (text: string) => void;
}

export function Field(props: FieldProps): VNode {
  const { label, class: layout, value, offers, onInput, onChange, ...attributes } = props;
  const list = useId();
  const [typed = value, setTyped] = useStateOf<string>(value);
  return (
    <label class={layout}>
      <span>{label}</span>
      <input
        // Preact's types accept an input only if its `type` is known at compile time.
        {...(attributes as object)}
        value={typed}
        list={offers && list}
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          onInput?.(currentTarget.value);
        }}
        onChange={({ currentTarget }) => onChange?.(currentTarget.value)}
      />
      {offers && (
        <datalist id={list}>
          {offers.map((offer) => (
            <option value={offer} />
          ))}
        </datalist>
      )}
    </label>
  );
}

/** An entry of a drop-down list: a value, or a value with the text that is shown for it. */
export type Option = string | readonly [value: string, text: string];

function valueAndText(option: Option): readonly [string, string] {
  return typeof option === "string" ? [option, option] : option;
}

interface ChoiceProps {
  readonly label: string;
  readonly class?: string;
  /** A value that is not among the options, such as one from a link, is added to the list. */
  readonly value: string;
  readonly options: readonly Option[];
  readonly onChange: (value: string) => void;
}

export function Choice({ label, class: layout, value, options, onChange }: ChoiceProps): VNode {
  const entries = options.map(valueAndText);
  if (!entries.some(([listed]) => listed === value)) entries.push([value, value]);
  return (
    <label class={layout}>
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {entries.map(([listed, text]) => (
          <option value={listed}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/**
 * Keeps the user's choice among `options` in a parameter of the URL. Returns the index of the chosen
 * option, and the drop-down list, which is left out if there is only one option.
 */
export function useChoice(
  label: string,
  parameter: string,
  options: readonly Option[],
  defaultIndex = 0,
): [number, VNode | false] {
  const values = options.map((option) => valueAndText(option)[0]);
  const asked = values.indexOf(useRoute().query.get(parameter) ?? "");
  const index = asked < 0 ? defaultIndex : asked;
  const choose = (value: string): void => amendQuery({ [parameter]: value });
  return [
    index,
    options.length > 1 && (
      <Choice label={label} value={values[index] ?? ""} options={options} onChange={choose} />
    ),
  ];
}
