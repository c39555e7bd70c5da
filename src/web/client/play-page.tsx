import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { opposite, type Colour } from "../../rules/colour.js";
import type { BoardView } from "../board-view.js";
import type { Thought } from "../desk.js";
import type { Menu } from "../play-routes.js";
import { ask, reasonOf, useAnswer } from "./api.js";
import { Board } from "./board.js";
import { download, linkTo, useRemembered, useTitle, type Route } from "./browser.js";
import { turnOf } from "./diagram.js";
import { MoveList } from "./move-list.js";
import { Card, Choice, Trouble } from "./parts.js";
import { afterShowing, hintText, useHint } from "./turns.js";

interface Sitting {
  readonly game: {
    readonly variant: string;
    readonly fen: string | null;
    readonly moves: readonly string[];
  };
  readonly engine: string;
  readonly level: number;
  /** The person's. */
  readonly colour: Colour;
  readonly resigned: boolean;
}

const FIRST_SITTING: Sitting = {
  game: { variant: "international", fen: null, moves: [] },
  engine: "pattern",
  level: 3,
  colour: "white",
  resigned: false,
};

/** A hint should be good, and quick. */
const HINT_LEVEL = 7;

function NewGame({
  menu,
  like,
  query,
  onStart,
}: {
  menu: Menu;
  like: Sitting;
  query: URLSearchParams;
  onStart: (sitting: Sitting) => void;
}): VNode {
  const linked = query.get("fen");
  const [form, setForm] = useState({
    engine: like.engine,
    level: String(like.level),
    colour: linked === null ? like.colour : turnOf(linked),
    variant: query.get("variant") ?? like.game.variant,
    fen: linked ?? "",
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
      <Choice
        label="Engine"
        value={form.engine}
        options={menu.engines.map(({ name }) => name)}
        onChange={set("engine")}
      />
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
      {menu.broken.map(({ name, reason }) => (
        <p key={name} class="muted whole">
          {name} cannot be played: {reason}
        </p>
      ))}
    </form>
  );
}

function statusOf(
  { outcome, legal, fens }: BoardView,
  { colour, engine, resigned }: Sitting,
): string {
  if (resigned) return `You resigned. ${engine} wins.`;
  if (outcome?.winner === null) return `A draw, by ${outcome.words}.`;
  if (outcome !== null)
    return `${outcome.winner === colour ? "You win" : `${engine} wins`}: ${outcome.words}.`;
  if (turnOf(fens.at(-1) ?? "") !== colour) return `${engine} is thinking…`;
  return legal[0]?.captures.length === 0 ? "Your move." : "Your move. You must capture.";
}

export function PlayPage({ query }: Route): VNode {
  useTitle("Play");
  const [sitting, setSitting] = useRemembered("damarena.game", FIRST_SITTING);
  const { game, engine, level, colour, resigned } = sitting;
  const menu = useAnswer<Menu>("menu");
  const { data: view, fresh, error } = useAnswer<BoardView>("board", { body: game });
  const [trouble, setTrouble] = useState<string | undefined>(undefined);
  const [hint, nextHint] = useHint(
    view,
    async () => (await ask<Thought>("search", { game, level: HINT_LEVEL })).line[0],
  );

  const attempt = (work: () => Promise<void>): void => {
    setTrouble(undefined);
    work().catch((failure: unknown) => setTrouble(reasonOf(failure)));
  };
  /** Only a game that the server accepts replaces the one that is remembered. */
  const adopt = async (next: Sitting): Promise<void> => {
    await ask("board", next.game);
    setSitting(next);
  };
  const withMoves = (moves: readonly string[]): Sitting => ({
    ...sitting,
    game: { ...game, moves },
    resigned: false,
  });

  const goesOn = fresh && view?.outcome === null && !resigned;
  const turn = turnOf(view?.fens.at(-1) ?? "W");
  useEffect(() => {
    if (!goesOn || turn === colour) return undefined;
    const left = new AbortController();
    attempt(async () => {
      const [{ line }] = await Promise.all([
        ask<Thought>("search", { game, engine, level }),
        afterShowing(view.moves.at(-1)),
      ]);
      if (!left.signal.aborted) setSitting(withMoves([...game.moves, ...line.slice(0, 1)]));
    });
    return () => left.abort();
  }, [goesOn, sitting]);

  const ownLast = view?.fens.slice(0, -1).findLastIndex((fen) => turnOf(fen) === colour) ?? -1;
  const save = async (): Promise<void> => {
    const names = { [colour]: "You", [opposite(colour)]: `${engine}, level ${level}` };
    download(
      "game.pdn",
      (
        await ask<{ pdn: string }>("pdn", {
          game,
          ...names,
          resigned: resigned ? colour : undefined,
        })
      ).pdn,
    );
  };
  const start = async (next: Sitting): Promise<void> => {
    await adopt(next);
    location.replace(linkTo(["play"]));
  };
  const yours = goesOn && turn === colour;

  return (
    <>
      <h1>Play</h1>
      <div class="table-top">
        {view !== undefined && (
          <Board
            view={view}
            flipped={colour === "black"}
            hint={hint}
            onMove={
              yours ? (text) => attempt(() => adopt(withMoves([...game.moves, text]))) : undefined
            }
          />
        )}
        <div>
          <Card>
            <p class="lead" role="status">
              {view && statusOf(view, sitting)} {hintText(hint)}
            </p>
            <Trouble error={trouble ?? error ?? menu.error} />
            <p class="muted">
              You have {colour}, against {engine} at level {level}
              {game.variant === "international" ? "" : `, in ${game.variant}`}.
            </p>
            {view !== undefined && <MoveList view={view} ply={view.moves.length} />}
            <div class="row">
              <button
                disabled={ownLast < 0}
                onClick={() => setSitting(withMoves(game.moves.slice(0, ownLast)))}
              >
                Take back
              </button>
              <button disabled={!yours} onClick={() => attempt(nextHint)}>
                Hint
              </button>
              <button disabled={!goesOn} onClick={() => setSitting({ ...sitting, resigned: true })}>
                Resign
              </button>
              <button onClick={() => attempt(save)}>Save as PDN</button>
            </div>
          </Card>
          <Card title="New game">
            {menu.data && (
              <NewGame
                key={query.get("fen")}
                menu={menu.data}
                like={sitting}
                query={query}
                onStart={(next) => attempt(() => start(next))}
              />
            )}
          </Card>
        </div>
      </div>
    </>
  );
}
