import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { opposite } from "../../../rules/colour.js";
import type { BoardView } from "../../board-view.js";
import type { PlayChoices } from "../../play-routes.js";
import type { SearchReply } from "../../search-service.js";
import { ask, useAction, useAnswer, useLoaded } from "../api.js";
import { Board } from "../board/board.js";
import { turnOf } from "../board/diagram.js";
import { MoveList } from "../board/move-list.js";
import { afterShowing, hintText, useHint } from "../board/turns.js";
import { amendQuery, download, linkTo, useTitle, type Route } from "../browser.js";
import { usePerTab } from "../browser/storage.js";
import { Button, Card, Progress } from "../parts.js";
import { NewGame } from "./new-game.js";
import { FIRST_GAME, isSavedGame, linkedGame, type SavedGame } from "./saved-game.js";

/** The playing level at which hints are searched. It is strong, and still answers quickly. */
const HINT_LEVEL = 7;

function statusOf(
  { outcome, legal, fens }: BoardView,
  { colour, engine, resigned }: SavedGame,
  searchFailed: boolean,
): string {
  if (resigned) return `You resigned. ${engine} wins.`;
  if (outcome?.winner === null) return `A draw, by ${outcome.words}.`;
  if (outcome !== null)
    return `${outcome.winner === colour ? "You win" : `${engine} wins`}: ${outcome.words}.`;
  if (turnOf(fens.at(-1) ?? "") !== colour)
    return searchFailed ? `${engine} could not move.` : `${engine} is thinking…`;
  return legal[0]?.captures.length === 0 ? "Your move." : "Your move. You must capture.";
}

async function saveAsPdn({ game, engine, level, colour, resigned }: SavedGame): Promise<void> {
  const names = { [colour]: "You", [opposite(colour)]: `${engine}, level ${level}` };
  const request = { game, ...names, resigned: resigned ? colour : undefined };
  download("game.pdn", (await ask<{ pdn: string }>("pdn", request)).pdn);
}

/**
 * Whether the game is unfinished, so that replacing it needs confirmation. A game with moves counts
 * as unfinished until the server answers.
 */
function useUnderWay({ game, resigned }: SavedGame): boolean {
  const begun = game.moves.length > 0 && !resigned;
  const board = useAnswer<BoardView>(begun ? "board" : undefined, { body: game });
  return begun && !(board.fresh && board.data?.outcome !== null);
}

export function PlayPage({ query }: Route): VNode {
  useTitle("Play");
  const [saved, save] = usePerTab("damarena.game", FIRST_GAME, isSavedGame);
  const underWay = useUnderWay(saved);
  // A position from a link is shown at once. It replaces the saved game only after the first move.
  const linked = linkedGame(query, saved);
  const current = linked ?? saved;
  const { game, engine, level, colour, resigned } = current;
  const choices = useAnswer<PlayChoices>("menu");
  const board = useAnswer<BoardView>("board", { body: game });
  const view = board.data;
  const action = useAction(current);
  // This action's key leaves out the moves. Otherwise a move by the engine would change the key,
  // and so cancel the user's request for a new game.
  const starting = useAction(game.fen);
  const [hint, nextHint] = useHint(
    current,
    view,
    async () => (await ask<SearchReply>("search", { game, level: HINT_LEVEL })).line[0],
  );

  const setCurrent = (next: SavedGame): void => {
    save(next);
    amendQuery({ fen: null, variant: null });
  };
  const withMoves = (moves: readonly string[]): SavedGame => ({
    ...current,
    game: { ...game, moves },
    resigned: false,
  });
  const mayReplace = (): boolean =>
    !underWay || confirm("Give up the game that you are playing, and start another?");

  const goesOn = board.fresh && view?.outcome === null && !resigned;
  const yours = goesOn && turnOf(view.fens.at(-1) ?? "") === colour;
  const search = async (): Promise<readonly string[]> => {
    const [{ line }] = await Promise.all([
      ask<SearchReply>("search", { game, engine, level }),
      afterShowing(view?.moves.at(-1)),
    ]);
    return [...game.moves, ...line.slice(0, 1)];
  };
  const reply = useLoaded(current, goesOn && !yours ? search : undefined);
  useEffect(() => {
    if (reply.fresh && reply.data !== undefined) setCurrent(withMoves(reply.data));
  }, [reply.data]);

  // Save the game only after the server has accepted the move.
  const move = (text: string): void =>
    action.run(`Checking ${text}…`, async (left) => {
      starting.dismiss();
      const next = withMoves([...game.moves, text]);
      await ask("board", next.game);
      if (!left.aborted && (linked === undefined || mayReplace())) setCurrent(next);
    });
  const start = (next: SavedGame): void =>
    starting.run("Starting…", async (left) => {
      await ask("board", next.game);
      if (left.aborted || !mayReplace()) return;
      setCurrent(next);
      scrollTo({ top: 0 });
    });
  const resign = (): void => {
    if (confirm("Resign this game?")) setCurrent({ ...current, resigned: true });
  };
  const ownLast = view?.fens.slice(0, -1).findLastIndex((fen) => turnOf(fen) === colour) ?? -1;

  return (
    <>
      <h1>Play</h1>
      <div class="table-top">
        {view !== undefined && (
          <Board
            view={view}
            flipped={colour === "black"}
            hint={hint}
            onMove={yours ? move : undefined}
          />
        )}
        <div>
          <Card>
            <p class="lead" role="status">
              {view !== undefined &&
                board.error === undefined &&
                statusOf(view, current, reply.error !== undefined)}{" "}
              {hintText(hint)}
            </p>
            <Progress of={[action, board, { ...reply, waiting: undefined }, choices]} />
            <p class="muted">
              You have {colour}, against {engine} at level {level}
              {game.variant === "international" ? "" : `, in ${game.variant}`}.
            </p>
            {linked !== undefined && underWay && (
              <p>
                This position comes from a link. <a href={linkTo(["play"])}>Back to your game</a>
              </p>
            )}
            <MoveList view={view} />
            <div class="row">
              <Button
                enabled={board.fresh && ownLast >= 0}
                onClick={() => setCurrent(withMoves(game.moves.slice(0, ownLast)))}
              >
                Take back
              </Button>
              <Button enabled={yours} onClick={() => action.run("Looking for a hint…", nextHint)}>
                Hint
              </Button>
              <Button enabled={goesOn && linked === undefined} onClick={resign}>
                Resign
              </Button>
              <button onClick={() => action.run("Saving…", () => saveAsPdn(current))}>
                Save as PDN
              </button>
            </div>
          </Card>
          {choices.data !== undefined && (
            <Card title="New game">
              <NewGame
                key={JSON.stringify(linked?.game ?? null)}
                choices={choices.data}
                like={current}
                fen={linked?.game.fen ?? ""}
                onStart={start}
              />
              <Progress of={[starting]} />
            </Card>
          )}
        </div>
      </div>
    </>
  );
}
