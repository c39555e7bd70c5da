// The settings of a rating list. They match the flags of `damarena ratings` and are kept in the
// URL.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Mix } from "../../../results/rated-games.js";
import type { Offer } from "../../../results/wording/ratings.js";
import { VARIANTS } from "../../../rules/variant.js";
import { amendQuery } from "../browser.js";
import { Choice } from "../parts.js";

const NAMES = ["by", "anchor", "anchorElo", "minGames", "runs", "variant", "mix"] as const;

export type Settings = Readonly<Record<string, string>>;

const MIX_WORDS: Readonly<Record<Mix, string>> = {
  "self-play": "self-play",
  variants: "other variants",
  limits: "other limits",
  forfeits: "forfeits",
  overruns: "unequal limits",
};

export function settingsIn(query: URLSearchParams): Settings {
  return Object.fromEntries(NAMES.map((name) => [name, query.get(name) ?? ""]));
}

/** Changes settings, and goes back to the first page of the list. */
function change(values: Settings): void {
  amendQuery({ ...values, from: null });
}

function mixesIn({ mix = "" }: Settings): string[] {
  return mix.split(",").filter(Boolean);
}

export function accept({ setting, value }: Offer, settings: Settings): void {
  change({ [setting]: setting === "mix" ? [...mixesIn(settings), value].join() : value });
}

interface FieldProps {
  readonly label: string;
  readonly name: (typeof NAMES)[number];
  readonly placeholder: string;
  readonly settings: Settings;
}

/** A text field that applies its value on Enter or blur, as each change recomputes the ratings. */
function Field({ label, name, placeholder, settings }: FieldProps): VNode {
  const value = settings[name] ?? "";
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped(value), [value]);
  return (
    <label>
      <span>{label}</span>
      <input
        placeholder={placeholder}
        value={typed}
        autocapitalize="none"
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => change({ [name]: event.currentTarget.value.trim() })}
      />
    </label>
  );
}

function Mixes({ settings }: { settings: Settings }): VNode {
  const mixes = mixesIn(settings);
  const toggle = (mix: string): void =>
    change({
      mix: (mixes.includes(mix) ? mixes.filter((kind) => kind !== mix) : [...mixes, mix]).join(),
    });
  return (
    <fieldset>
      <legend>Also rate</legend>
      {Object.entries(MIX_WORDS).map(([mix, words]) => (
        <label>
          <input type="checkbox" checked={mixes.includes(mix)} onChange={() => toggle(mix)} />{" "}
          {words}
        </label>
      ))}
    </fieldset>
  );
}

export function SettingsForm({
  settings,
  names,
}: {
  settings: Settings;
  names: readonly string[];
}): VNode {
  const { by = "", anchor = "", runs, variant = "" } = settings;
  const anchors = [...new Set([...names, anchor])]
    .filter(Boolean)
    .toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const chosen = Boolean(runs) || variant !== "" || mixesIn(settings).length > 0;
  const [open, setOpen] = useState(chosen);
  useEffect(() => setOpen((now) => now || chosen), [chosen]);
  return (
    <div class="rating-settings">
      <div class="row filters">
        <Choice
          label="Players by"
          value={by === "" ? "identity" : by}
          options={["identity", "name"]}
          onChange={(value) => change({ by: value })}
        />
        <Field label="Fewest games" name="minGames" placeholder="any" settings={settings} />
        <Choice
          label="Anchor"
          value={anchor}
          options={[["", "the mean"], ...anchors]}
          onChange={(value) => change({ anchor: value })}
        />
        <Field label="Anchor's Elo" name="anchorElo" placeholder="0" settings={settings} />
      </div>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Which games</summary>
        <div class="row filters">
          <Field label="Runs" name="runs" placeholder="all, or 4, 7, nightly" settings={settings} />
          <Choice
            label="Variant"
            value={variant}
            options={[["", "that of the latest"], ...VARIANTS]}
            onChange={(value) => change({ variant: value })}
          />
          <Mixes settings={settings} />
        </div>
      </details>
    </div>
  );
}
