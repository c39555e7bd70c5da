import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { REASONS, TERMINATIONS } from "../../../game/ending.js";
import { whole } from "../../../results/wording/numbers.js";
import { VARIANTS } from "../../../rules/variant.js";
import { PAIR_WORDS } from "../../../store/finding/game-filters.js";
import type { GamePage } from "../../game-views.js";
import { amendQuery, currentRoute } from "../browser.js";
import { useEntryFlag } from "../browser/history-entry.js";
import { Choice, Field, type FieldAttributes, type Option } from "../fields.js";
import { changed, FILTER_LABELS, wordsFor, type Filter, type FilterName } from "./filter.js";

type Labelled = keyof typeof FILTER_LABELS;

const ENDINGS = Object.entries(REASONS).map(([reason, { words }]) => [reason, words] as const);
const TYPING_PAUSE_MS = 250;

function searchFor(search: string): void {
  if (search !== (currentRoute().query.get("search") ?? ""))
    amendQuery({ search, after: null, at: null });
}

/** A search field that filters as the user types, and at once when it is left, without adding history entries. */
function Search({ words }: { words: string }): VNode {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  useEffect(() => setTyped((now) => (now === words ? undefined : now)), [words, typed]);
  useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(() => searchFor(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Field
      label={FILTER_LABELS.search}
      type="search"
      placeholder="part of a name"
      value={typed ?? words}
      onInput={setTyped}
      onChange={searchFor}
    />
  );
}

interface FilterFormProps {
  readonly filter: Filter;
  readonly page: GamePage | undefined;
  readonly onChange: (filter: Filter) => void;
  /** Extra fields to show before the filter's own. */
  readonly children: ComponentChildren;
}

export function FilterForm({ filter, page, onChange, children }: FilterFormProps): VNode {
  const [expanded, setExpanded] = useEntryFlag("filters");
  // Keep the last list of players, so that it stays available when a mistyped name is rejected.
  const known = useRef(page);
  known.current = page ?? known.current;
  const { players = [], playerCount = 0 } = known.current ?? {};
  const set = (name: FilterName, value: string): void => onChange(changed(filter, name, value));

  const choice = (name: Labelled, options: readonly Option[], unset = "any"): VNode => (
    <Choice
      label={FILTER_LABELS[name]}
      value={filter[name] ?? ""}
      options={[["", unset], ...options]}
      onChange={(value) => set(name, value)}
    />
  );
  const field = (
    name: Labelled,
    attributes: FieldAttributes,
    label = FILTER_LABELS[name],
  ): VNode => (
    <Field
      {...attributes}
      label={label}
      value={filter[name] ?? ""}
      onChange={(value) => set(name, value)}
    />
  );
  /** A drop-down list if the server sent all the players, and a text field if there are too many. */
  const player = (name: "engine" | "opponent"): VNode =>
    players.length === playerCount
      ? choice(name, players)
      : field(
          name,
          { offers: players },
          `${FILTER_LABELS[name]}: type any of ${whole(playerCount)} names`,
        );

  const sided = filter.engine !== undefined;
  const result = choice("result", ["2-0", "1-1", "0-2", "*"]);
  const inSight = new Set(["search", "engine", sided ? "outcome" : "result"]);
  const others = wordsFor(filter).filter(([name]) => !inSight.has(name));
  return (
    <>
      <div class="game-filters">
        {children}
        <Search words={filter.search ?? ""} />
        {player("engine")}
        {sided ? choice("outcome", ["won", "drawn", "lost"]) : result}
      </div>
      {expanded && (
        <div class="game-filters">
          {sided && [
            player("opponent"),
            choice("colour", ["white", "black"]),
            choice("pairOutcome", Object.entries(PAIR_WORDS)),
            result,
          ]}
          {choice("termination", TERMINATIONS)}
          {choice("reason", ENDINGS)}
          {choice("variant", VARIANTS)}
          {field("opening", { placeholder: "32-28 19-23" })}
          {field("fen", { placeholder: "FEN" })}
          {field("minPlies", { type: "number", min: "0" })}
          {field("maxPlies", { type: "number", min: "0" })}
          {field("since", { placeholder: "YYYY-MM-DD" })}
          {field("until", { placeholder: "YYYY-MM-DD" })}
          {choice("forfeits", [["true", "only forfeits"]])}
          {choice("uncounted", [["true", "included"]], "left out")}
        </div>
      )}
      <div class="row chips">
        <button class="plain" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
          {expanded ? "Fewer filters" : "More filters"}
        </button>
        {others.map(([name, words]) => (
          <button class="chip" aria-label={`Remove: ${words}`} onClick={() => set(name, "")}>
            <span class="clipped">{words}</span> ×
          </button>
        ))}
        {Object.keys(filter).length > 0 && (
          <button class="plain" onClick={() => onChange({})}>
            Clear all
          </button>
        )}
      </div>
    </>
  );
}
