import type { VNode } from "preact";
import type { Catalogue } from "../../../lab/catalogue.js";
import { LIMITS } from "../../../input/limits.js";
import { Choice, Field } from "../fields.js";
import {
  ancestorOf,
  estimateOf,
  LENGTH_LABELS,
  LIMIT_LABELS,
  PRESETS,
  USUAL_VALUES,
  withEngine,
  type Draft,
  type DraftEngine,
  type DraftStage,
} from "./draft.js";

interface Editor<Value> {
  readonly title: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

function EngineFields({
  title,
  value,
  onChange,
  engines,
  patch,
}: Editor<DraftEngine> & Pick<Catalogue, "engines"> & { patch: string }): VNode {
  const { branches = null } = engines.find(({ name }) => name === value.engine) ?? {};
  const offers = (branches ?? []).flatMap((name) =>
    patch === "" || patch === name ? name : [ancestorOf(name, patch), name],
  );
  const [, one, other] = /^(.+)\.\.\.(.+)$/.exec(value.branch) ?? [];
  return (
    <fieldset class="row filters">
      <legend>{title}</legend>
      <Choice
        label="Engine"
        value={value.engine}
        options={engines.map(({ name }) => name)}
        onChange={(engine) => onChange({ ...value, engine, branch: "" })}
      />
      {(branches !== null || value.branch !== "") && (
        <Field
          label="Branch, tag or commit"
          value={value.branch}
          placeholder="the default branch"
          offers={offers}
          onInput={(branch) => onChange({ ...value, branch })}
        />
      )}
      <Field
        label="Options"
        value={value.options}
        placeholder="key=value, key=value"
        onInput={(options) => onChange({ ...value, options })}
      />
      {other !== undefined && (
        <p class="muted">
          This is the last commit that {one} and {other} have in common.
        </p>
      )}
    </fieldset>
  );
}

const SCREEN_OPTIONS = [
  ["off", "None"],
  ["on", "Quick games first"],
] as const;

function StageFields({ title, value, onChange }: Editor<DraftStage>): VNode {
  const { limitKey, limit, lengthKey, length, screen } = value;
  const change = (key: keyof DraftStage) => (text: string) => onChange({ ...value, [key]: text });
  const changeKind = (part: "limit" | "length") => (key: string) =>
    onChange({ ...value, [`${part}Key`]: key, [part]: USUAL_VALUES[key] ?? "" });
  const [limits, lengths] = [Object.entries(LIMIT_LABELS), Object.entries(LENGTH_LABELS)];
  return (
    <fieldset class="row filters">
      <legend>{title}</legend>
      <Choice label="Limit" value={limitKey} options={limits} onChange={changeKind("limit")} />
      <Field label={LIMIT_LABELS[limitKey] ?? ""} value={limit} onInput={change("limit")} />
      <Choice label="Length" value={lengthKey} options={lengths} onChange={changeKind("length")} />
      <Field label={LENGTH_LABELS[lengthKey] ?? ""} value={length} onInput={change("length")} />
      {lengthKey === "sprt" && (
        <Choice
          label="Screen"
          value={screen ? "on" : "off"}
          options={SCREEN_OPTIONS}
          onChange={(chosen) => onChange({ ...value, screen: chosen === "on" || undefined })}
        />
      )}
      <p class="muted">{estimateOf(value)}</p>
    </fieldset>
  );
}

export function TestFields({
  value,
  onChange,
  engines,
  books,
}: Omit<Editor<Draft>, "title"> & Catalogue): VNode {
  const { stages } = value;
  const preset = PRESETS.find(([, own]) => JSON.stringify(own) === JSON.stringify(stages))?.[0];
  const setStages = (changed: readonly DraftStage[] = stages): void =>
    onChange({ ...value, stages: changed });
  return (
    <>
      {value.engines.map((engine, seat) => (
        <EngineFields
          title={seat === 0 ? "New" : "Base"}
          value={engine}
          engines={engines}
          patch={seat === 0 ? "" : (value.engines[0]?.branch ?? "")}
          onChange={(changed) =>
            onChange({ ...value, engines: withEngine(value.engines, seat, changed) })
          }
        />
      ))}
      <div class="row filters">
        <Field
          label="Name"
          value={value.name}
          placeholder="that of the branch"
          onInput={(name) => onChange({ ...value, name })}
        />
        <Choice
          label="Book"
          value={value.book}
          options={books}
          onChange={(book) => onChange({ ...value, book })}
        />
        <Choice
          label="Preset"
          value={preset ?? ""}
          options={[
            ...PRESETS.map(([name]) => name),
            ...(preset === undefined ? [["", "Your own"] as const] : []),
          ]}
          onChange={(chosen) => setStages(PRESETS.find(([name]) => name === chosen)?.[1])}
        />
      </div>
      {stages.map((stage, index) => (
        <StageFields
          title={index === 0 ? "Stage 1" : `Stage ${index + 1}, if stage ${index} passes`}
          value={stage}
          onChange={(changed) => setStages(stages.with(index, changed))}
        />
      ))}
      <div class="row">
        <button
          type="button"
          disabled={stages.length >= LIMITS.stages}
          onClick={() => setStages([...stages, ...stages.slice(-1)])}
        >
          Add a stage
        </button>
        <button
          type="button"
          disabled={stages.length === 1}
          onClick={() => setStages(stages.slice(0, -1))}
        >
          Remove the last
        </button>
      </div>
    </>
  );
}
