// The settings of a rating list. They match the flags of `damarena ratings` and are kept in the
// URL.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Mix } from "../../../results/rated-games.js";
import type { Offer } from "../../../results/wording/ratings.js";
import { VARIANTS } from "../../../rules/variant.js";
import { amendQuery } from "../browser.js";
import { Choice, Field, type Option } from "../fields.js";

export const LABELS = {
  by: "Players by",
  anchor: "Anchor",
  anchorElo: "Anchor's Elo",
  minGames: "Fewest games",
  runs: "Runs",
  variant: "Variant",
  mix: "Also rate",
};

type Name = keyof typeof LABELS;
type Settings = Readonly<Record<string, string>>;

const MIX_WORDS: Readonly<Record<Mix, string>> = {
  "self-play": "self-play",
  variants: "other variants",
  limits: "other limits",
  forfeits: "forfeits",
  overruns: "unequal limits",
};

export function settingsIn(query: URLSearchParams): Settings {
  return Object.fromEntries(Object.keys(LABELS).map((name) => [name, query.get(name) ?? ""]));
}

/** Changes settings, and goes back to the first page of the list. */
function change(values: Settings): void {
  amendQuery({ ...values, from: null });
}

function mixesIn({ mix = "" }: Settings): string[] {
  return mix.split(",").filter(Boolean);
}

export function accept({ setting, value }: Offer, query: URLSearchParams): void {
  change({ [setting]: setting === "mix" ? [...mixesIn(settingsIn(query)), value].join() : value });
}

function Mixes({ settings }: { settings: Settings }): VNode {
  const mixes = mixesIn(settings);
  const toggle = (mix: string): void =>
    change({
      mix: (mixes.includes(mix) ? mixes.filter((kind) => kind !== mix) : [...mixes, mix]).join(),
    });
  return (
    <fieldset>
      <legend class="caption">{LABELS.mix}</legend>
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
  const { runs, variant } = settings;
  const anchors = [...new Set(names)]
    .filter(Boolean)
    .toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const chosen = Boolean(runs) || Boolean(variant) || mixesIn(settings).length > 0;
  const [open, setOpen] = useState(chosen);
  useEffect(() => setOpen((now) => now || chosen), [chosen]);
  const choice = (name: Name, options: Option[], unset = ""): VNode => (
    <Choice
      label={LABELS[name]}
      value={settings[name] || unset}
      options={options}
      onChange={(picked) => change({ [name]: picked })}
    />
  );
  // A field's text takes effect only when the user presses Enter or leaves the field, because each
  // change recomputes the ratings.
  const field = (name: Name, placeholder: string): VNode => (
    <Field
      label={LABELS[name]}
      placeholder={placeholder}
      value={settings[name] ?? ""}
      onChange={(text) => change({ [name]: text.trim() })}
    />
  );
  return (
    <div class="rating-settings">
      <div class="row filters">
        {choice("by", ["identity", "name"], "identity")}
        {field("minGames", "any")}
        {choice("anchor", [["", "the mean"], ...anchors])}
        {field("anchorElo", "0")}
      </div>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Which games</summary>
        <div class="row filters">
          {field("runs", "all, or 4, 7, nightly")}
          {choice("variant", [["", "that of the latest"], ...VARIANTS])}
          <Mixes settings={settings} />
        </div>
      </details>
    </div>
  );
}
