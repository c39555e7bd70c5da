import type { VNode } from "preact";
import { VARIANTS } from "../../../rules/variant.js";
import type { EngineList } from "../../engine-files.js";
import { LEVELS, ratingTexts } from "../../play-levels.js";
import { useEntryState } from "../browser/history-entry.js";
import { isRecord } from "../browser/storage.js";
import { Choice, Field, type Option } from "../fields.js";
import type { SavedGame } from "./saved-game.js";

interface NewGameProps {
  readonly choices: EngineList;
  /** The game whose settings are the form's initial values. */
  readonly like: SavedGame;
  readonly fen: string;
  readonly onStart: (current: SavedGame) => void;
}

function BrokenEngines({ broken }: EngineList): VNode | null {
  return broken.length === 0 ? null : (
    <ul class="broken whole">
      {broken.map((name) => (
        <li key={name}>
          <strong class="bad">{name}</strong> cannot be played. damarena printed the reason when it
          made this site.
        </li>
      ))}
    </ul>
  );
}

export function NewGame({ choices, like, fen: linked, onStart }: NewGameProps): VNode {
  const engines = choices.engines.map(({ name }) => name);
  const [edits, setEdits] = useEntryState(`new-game.${linked}`, isRecord);
  const form = {
    engine: engines.includes(like.engine) ? like.engine : (engines[0] ?? ""),
    level: String(like.level),
    colour: like.colour,
    variant: VARIANTS.find((name) => name === like.game.variant) ?? VARIANTS[0],
    fen: linked,
    ...edits,
  };
  const set = (name: keyof typeof form) => (value: string) => setEdits({ ...edits, [name]: value });
  const remarks = new Map([
    [1, "beginner"],
    [LEVELS.length, "full strength"],
  ]);
  const ratings = form.variant === "international" ? ratingTexts(form.engine) : [];
  const levels = LEVELS.map((_, index) => {
    const rating = ratings[index];
    const notes = [remarks.get(index + 1), rating && `rated ${rating}`].filter(Boolean).join(", ");
    return [`${index + 1}`, notes === "" ? `${index + 1}` : `${index + 1} (${notes})`] as const;
  });
  const start = (): void => {
    const { engine, level, colour, variant, fen } = form;
    onStart({
      game: { variant, fen: fen.trim() || null, moves: [] },
      engine,
      level: Number(level),
      colour,
      resigned: false,
    });
  };
  const choice = (
    name: keyof typeof form,
    label: string,
    options: readonly Option[],
    layout?: string,
  ): VNode => (
    <Choice
      label={label}
      class={layout}
      value={form[name]}
      options={options}
      onChange={set(name)}
    />
  );
  return (
    <form class="fields" onSubmit={start}>
      {choice("engine", "Engine", engines, "whole")}
      {choice("level", "Level", levels, "whole")}
      {choice("colour", "You play", ["white", "black"])}
      {choice("variant", "Variant", VARIANTS)}
      <Field
        label="FEN"
        class="whole"
        placeholder="the usual start"
        value={form.fen}
        onInput={set("fen")}
      />
      <button class="primary whole">Start a new game</button>
      {ratings.some(Boolean) && (
        <p class="muted whole">
          Ratings compare engines, and random play is 0. They are not human ratings.
        </p>
      )}
      <BrokenEngines {...choices} />
    </form>
  );
}
