import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Menu } from "../../play-routes.js";
import { Choice } from "../parts.js";
import type { Sitting } from "./sitting.js";

interface NewGameProps {
  readonly menu: Menu;
  /** The form begins with the choices of this game. */
  readonly like: Sitting;
  readonly fen: string;
  readonly onStart: (sitting: Sitting) => void;
}

function BrokenEngines({ broken }: Menu): VNode | null {
  return broken.length === 0 ? null : (
    <ul class="broken whole">
      {broken.map(({ name, reason }) => (
        <li key={name}>
          <strong>{name}</strong> cannot be played: {reason}
        </li>
      ))}
    </ul>
  );
}

export function NewGame({ menu, like, fen: linked, onStart }: NewGameProps): VNode {
  const engines = menu.engines.map(({ name }) => name);
  const [form, setForm] = useState({
    engine: engines.includes(like.engine) ? like.engine : (engines[0] ?? ""),
    level: String(like.level),
    colour: like.colour,
    variant: menu.variants.find((name) => name === like.game.variant) ?? menu.variants[0],
    fen: linked,
  });
  const set = (name: keyof typeof form) => (value: string) =>
    setForm((before) => ({ ...before, [name]: value }));
  const remarks = new Map([
    [1, " (beginner)"],
    [menu.levels, " (full strength)"],
  ]);
  const levels = Array.from(
    { length: menu.levels },
    (_, index) => [`${index + 1}`, `${index + 1}${remarks.get(index + 1) ?? ""}`] as const,
  );
  const start = (event: Event): void => {
    event.preventDefault();
    const { engine, level, colour, variant, fen } = form;
    onStart({
      game: { variant, fen: fen.trim() || null, moves: [] },
      engine,
      level: Number(level),
      colour,
      resigned: false,
    });
  };
  return (
    <form class="fields" onSubmit={start}>
      <Choice label="Engine" value={form.engine} options={engines} onChange={set("engine")} />
      <Choice label="Level" value={form.level} options={levels} onChange={set("level")} />
      <Choice
        label="You play"
        value={form.colour}
        options={["white", "black"]}
        onChange={set("colour")}
      />
      <Choice
        label="Variant"
        value={form.variant}
        options={menu.variants}
        onChange={set("variant")}
      />
      <label class="whole">
        <span>FEN</span>
        <input
          value={form.fen}
          placeholder="the usual start"
          onInput={(event) => set("fen")(event.currentTarget.value)}
        />
      </label>
      <button class="primary whole">Start a new game</button>
      <BrokenEngines {...menu} />
    </form>
  );
}
