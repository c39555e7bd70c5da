import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { PlayChoices } from "../../play-routes.js";
import { Choice, Field, type Option } from "../fields.js";
import type { SavedGame } from "./saved-game.js";

interface NewGameProps {
  readonly choices: PlayChoices;
  /** The game whose settings are the form's initial values. */
  readonly like: SavedGame;
  readonly fen: string;
  readonly onStart: (current: SavedGame) => void;
}

function BrokenEngines({ broken }: PlayChoices): VNode | null {
  return broken.length === 0 ? null : (
    <ul class="broken whole">
      {broken.map(({ name, reason }) => (
        <li key={name}>
          <strong class="bad">{name}</strong> cannot be played: {reason}
        </li>
      ))}
    </ul>
  );
}

export function NewGame({ choices, like, fen: linked, onStart }: NewGameProps): VNode {
  const engines = choices.engines.map(({ name }) => name);
  const [form, setForm] = useState({
    engine: engines.includes(like.engine) ? like.engine : (engines[0] ?? ""),
    level: String(like.level),
    colour: like.colour,
    variant: choices.variants.find((name) => name === like.game.variant) ?? choices.variants[0],
    fen: linked,
  });
  const set = (name: keyof typeof form) => (value: string) =>
    setForm((before) => ({ ...before, [name]: value }));
  const remarks = new Map([
    [1, " (beginner)"],
    [choices.levels, " (full strength)"],
  ]);
  const levels = Array.from(
    { length: choices.levels },
    (_, index) => [`${index + 1}`, `${index + 1}${remarks.get(index + 1) ?? ""}`] as const,
  );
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
  const choice = (name: keyof typeof form, label: string, options: readonly Option[]): VNode => (
    <Choice label={label} value={form[name]} options={options} onChange={set(name)} />
  );
  return (
    <form class="fields" onSubmit={start}>
      {choice("engine", "Engine", engines)}
      {choice("level", "Level", levels)}
      {choice("colour", "You play", ["white", "black"])}
      {choice("variant", "Variant", choices.variants)}
      <Field
        label="FEN"
        class="whole"
        placeholder="the usual start"
        value={form.fen}
        onInput={set("fen")}
      />
      <button class="primary whole">Start a new game</button>
      <BrokenEngines {...choices} />
    </form>
  );
}
