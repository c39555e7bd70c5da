import type { VNode } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { makeMoveText } from "../../../notation/move-text.js";
import { gameOf, type BoardView } from "../../board-view.js";
import { AnalysisLink, gameOn } from "../analysis/link.js";
import { useAction, useLoaded, useStateOf } from "../api.js";
import { Board } from "../board/board.js";
import { turnOf } from "../board/diagram.js";
import { SteppedMoves, useStepping } from "../board/stepping.js";
import { afterShowing, hintText, useHint } from "../board/turns.js";
import { amendQuery, download, linkTo, useTitle, type Route } from "../browser.js";
import { usePerTab } from "../browser/storage.js";
import { loadEngineList } from "../engine/downloads.js";
import { chooseMove, loadWeights, STRONGEST_ENGINE } from "../engine/engine.js";
import { useBoard } from "../engine/use-board.js";
import { WithRules } from "../engine/with-rules.js";
import { Button, Card, Progress } from "../parts.js";
import { pdnOf } from "./game-pdn.js";
import { NewGame } from "./new-game.js";
import { FIRST_GAME, isSavedGame, linkedGame, type SavedGame } from "./saved-game.js";

/** The playing level at which hints are searched. It is strong, and still answers quickly. */
const HINT_LEVEL = 7;

function statusOf(
  { outcome, legal, fens }: BoardView,
  { colour, engine, resigned }: SavedGame,
  engineState: string,
): string {
  if (resigned) return `You resigned. ${engine} wins.`;
  if (outcome?.winner === null) return `A draw, by ${outcome.words}.`;
  if (outcome !== null)
    return `${outcome.winner === colour ? "You win" : `${engine} wins`}: ${outcome.words}.`;
  if (turnOf(fens.at(-1) ?? "") !== colour) return `${engine} ${engineState}`;
  return legal[0]?.captures.length === 0 ? "Your move." : "Your move. You must capture.";
}

/** Whether the game is unfinished, so that replacing it needs confirmation. */
function useUnderWay({ game, resigned }: SavedGame): boolean {
  const { view } = useBoard(game);
  return game.moves.length > 0 && !resigned && view?.outcome === null;
}

function Play({ query }: Route): VNode {
  const [saved, save] = usePerTab("damarena.game", FIRST_GAME, isSavedGame);
  const underWay = useUnderWay(saved);
  // A position from a link is shown at once. It replaces the saved game only after the first move.
  const linked = linkedGame(query, saved);
  const current = linked ?? saved;
  const { game, engine, level, colour, resigned } = current;
  const choices = useLoaded("engines", loadEngineList);
  const weights = useLoaded([engine, game.variant], () => loadWeights(engine, game.variant));
  const board = useBoard(game);
  const { view } = board;
  const stepping = useStepping(view);
  useLayoutEffect(stepping.goToCurrent, [game.fen, game.variant]);
  const [turned = false, setTurned] = useStateOf<boolean>(colour);
  const flipped = (colour === "black") !== turned;
  const action = useAction(current);
  // This action's key leaves out the moves. Otherwise a move by the engine would change the key,
  // and so cancel the user's request for a new game.
  const starting = useAction(game.fen);
  const [hint, nextHint] = useHint(current, view, (left) =>
    chooseMove(gameOf(game), STRONGEST_ENGINE, HINT_LEVEL, left),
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

  const goesOn = view?.outcome === null && !resigned;
  const yours = goesOn && turnOf(view.fens.at(-1) ?? "") === colour;
  const search = async (left: AbortSignal): Promise<readonly string[]> => {
    const played = gameOf(game);
    const [chosen] = await Promise.all([
      chooseMove(played, engine, level, left),
      afterShowing(view?.moves.at(-1)),
    ]);
    if (chosen === undefined) throw new Error("The engine found no move.");
    return [...game.moves, makeMoveText(played.position, chosen)];
  };
  const reply = useLoaded(current, goesOn && !yours ? search : undefined);
  useEffect(() => {
    if (reply.fresh && reply.data !== undefined) setCurrent(withMoves(reply.data));
  }, [reply.data]);

  const activity = weights.fresh ? "is thinking…" : "is loading…";

  // `gameOf` throws for a bad FEN or an illegal move, so such a game is never saved.
  const move = (text: string): void =>
    action.run(`Checking ${text}…`, async () => {
      starting.dismiss();
      const next = withMoves([...game.moves, text]);
      gameOf(next.game);
      if (linked === undefined || mayReplace()) setCurrent(next);
    });
  const start = (next: SavedGame): void =>
    starting.run("Starting…", async () => {
      gameOf(next.game);
      if (!mayReplace()) return;
      setCurrent(next);
      stepping.goToCurrent();
      scrollTo({ top: 0 });
    });
  const resign = (): void => {
    if (confirm("Resign this game?")) setCurrent({ ...current, resigned: true });
  };
  const showHint = (): void => {
    stepping.goToCurrent();
    action.run("Looking for a hint…", nextHint);
  };
  const ownLast = view?.fens.slice(0, -1).findLastIndex((fen) => turnOf(fen) === colour) ?? -1;
  const takeBack = (): void => {
    stepping.goToCurrent();
    setCurrent(withMoves(game.moves.slice(0, ownLast)));
  };

  return (
    <div class="table-top">
      {view !== undefined && (
        <Board
          view={stepping.view}
          flipped={flipped}
          hint={stepping.isCurrent ? hint : undefined}
          onMove={yours && stepping.isCurrent ? move : undefined}
        />
      )}
      <div>
        <Card>
          <p class="lead" role="status">
            {view !== undefined &&
              statusOf(
                view,
                current,
                reply.error === undefined ? activity : "could not move.",
              )}{" "}
            {hintText(hint)}
          </p>
          {/* Missing weights are reported at once, and not only when the engine has to move. */}
          <Progress
            of={[action, board, { ...(yours ? weights : reply), waiting: undefined }, choices]}
          />
          <p class="muted">
            You have {colour}, against {engine} at level {level}
            {game.variant === "international" ? "" : `, in ${game.variant}`}.
          </p>
          {linked !== undefined && underWay && (
            <p>
              This position comes from a link. <a href={linkTo(["play"])}>Back to your game</a>
            </p>
          )}
          <SteppedMoves
            stepping={stepping}
            backText="Back to the game"
            onFlip={() => setTurned(!turned)}
          />
          <div class="row">
            <Button enabled={ownLast >= 0} onClick={takeBack}>
              Take back
            </Button>
            <Button enabled={yours} onClick={showHint}>
              Hint
            </Button>
            <Button enabled={goesOn && linked === undefined} onClick={resign}>
              Resign
            </Button>
            <button
              onClick={() =>
                action.run("Saving…", async () => download("game.pdn", pdnOf(current)))
              }
            >
              Save as PDN
            </button>
            <AnalysisLink
              {...gameOn(stepping.listed)}
              variant={game.variant}
              ply={stepping.ply}
              flipped={flipped}
            />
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
  );
}

export function PlayPage(route: Route): VNode {
  useTitle("Play");
  return (
    <>
      <h1>Play</h1>
      <WithRules>
        <Play {...route} />
      </WithRules>
    </>
  );
}
