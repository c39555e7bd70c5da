import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { REASONS, TERMINATIONS } from "../../../game/ending.js";
import { whole } from "../../../results/wording/numbers.js";
import { PAIR_WORDS } from "../../../store/finding/game-filters.js";
import type { GamePage } from "../../game-views.js";
import { amendQuery } from "../browser.js";
import { Choice, Field, type FieldAttributes, type Option } from "../fields.js";
import { changed, wordsFor, type Filter, type FilterName } from "./filter.js";

const ENDINGS = Object.entries(REASONS).map(([reason, { words }]) => [reason, words] as const);
const TYPING_PAUSE_MS = 250;

/** A search field that filters as the user types, without adding history entries. */
function Search({ words }: { words: string }): VNode {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  useEffect(() => setTyped((now) => (now === words ? undefined : now)), [words, typed]);
  useEffect(() => {
    if (typed === undefined) return undefined;
    const search = (): void => amendQuery({ search: typed, after: null, at: null });
    const timer = setTimeout(search, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Field
      label="Search names"
      type="search"
      placeholder="part of a name"
      value={typed ?? words}
      onInput={setTyped}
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
  const [expanded, setExpanded] = useState(false);
  // Keep the last list of players, so that it stays available when a mistyped name is rejected.
  const known = useRef(page);
  known.current = page ?? known.current;
  const { players = [], playerCount = 0 } = known.current ?? {};
  const set = (name: FilterName, value: string): void => onChange(changed(filter, name, value));

  const choice = (
    name: FilterName,
    label: string,
    options: readonly Option[],
    unset = "any",
  ): VNode => (
    <Choice
      label={label}
      value={filter[name] ?? ""}
      options={[["", unset], ...options]}
      onChange={(value) => set(name, value)}
    />
  );
  const field = (name: FilterName, label: string, attributes: FieldAttributes): VNode => (
    <Field
      {...attributes}
      label={label}
      value={filter[name] ?? ""}
      onChange={(value) => set(name, value)}
    />
  );
  /** A drop-down list if the server sent all the players, and a text field if there are too many. */
  const player = (name: "engine" | "opponent", label: string): VNode =>
    players.length === playerCount
      ? choice(name, label, players)
      : field(name, `${label}: type any of ${whole(playerCount)} names`, { offers: players });

  const sided = filter.engine !== undefined;
  const result = choice("result", "Result", ["2-0", "1-1", "0-2", "*"]);
  const inSight = new Set(["search", "engine", sided ? "outcome" : "result"]);
  const others = wordsFor(filter).filter(([name]) => !inSight.has(name));
  return (
    <>
      <div class="game-filters">
        {children}
        <Search words={filter.search ?? ""} />
        {player("engine", "Player")}
        {sided ? choice("outcome", "Outcome", ["won", "drawn", "lost"]) : result}
      </div>
      {expanded && (
        <div class="game-filters">
          {sided && [
            player("opponent", "Opponent"),
            choice("colour", "Colour", ["white", "black"]),
            choice("pairOutcome", "Pair of games", Object.entries(PAIR_WORDS)),
            result,
          ]}
          {choice("termination", "Termination", TERMINATIONS)}
          {choice("reason", "Ended by", ENDINGS)}
          {field("opening", "Opening moves", { placeholder: "32-28 19-23" })}
          {field("fen", "Position reached", { placeholder: "FEN" })}
          {field("minPlies", "Fewest plies", { type: "number", min: "0" })}
          {field("maxPlies", "Most plies", { type: "number", min: "0" })}
          {field("since", "Since", { placeholder: "YYYY-MM-DD" })}
          {field("until", "Until", { placeholder: "YYYY-MM-DD" })}
          {choice("forfeits", "Forfeits", [["true", "only forfeits"]])}
          {choice("uncounted", "Games not counted", [["true", "included"]], "left out")}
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
