import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { lastFenWithCounters } from "../../../notation/fen-counters.js";
import { counted } from "../../../results/wording/numbers.js";
import { VARIANTS, type Variant } from "../../../rules/variant.js";
import { boardView, gameOf, type BoardView, type GameSpec } from "../../board-view.js";
import type { ExplorerView } from "../../explorer-routes.js";
import { AnalysisLink, gameOn } from "../analysis/link.js";
import { useAction, useAnswer, useStateOf, type Answer } from "../api.js";
import { Board } from "../board/board.js";
import { MoveList } from "../board/move-list.js";
import { plyAfter, useStepKeys } from "../board/steps.js";
import { amendQuery, currentRoute, linkTo, queryOf, useTitle, type Route } from "../browser.js";
import { useTabReturn } from "../browser/tab-return.js";
import { useBoard } from "../engine/use-board.js";
import { WithRules } from "../engine/with-rules.js";
import { Choice, Field } from "../fields.js";
import { withLabels } from "../labels.js";
import { Button, Card, Loaded, Progress, TableCard } from "../parts.js";
import { NoRuns, runOption, type RunList } from "../runs-page.js";
import { MoveTable } from "./move-table.js";

/** The explorer's URL parameters, except `flipped`, which the server does not need. */
type Asked = Readonly<Record<"run" | "variant" | "engine" | "colour" | "fen" | "moves", string>>;

const LABELS = {
  variant: "Variant",
  engine: "Player",
  colour: "That player's colour",
  fen: "First position",
};
const MAX_RUN_LINKS = 12;
const WAITING =
  "Looking the position up. The first time, the games are indexed, which can take a while…";

function askedIn(query: URLSearchParams): Asked {
  const value = (name: keyof Asked): string => query.get(name) ?? "";
  const engine = value("engine");
  return {
    run: value("run"),
    variant: value("variant"),
    engine,
    colour: engine === "" ? "" : value("colour"),
    fen: value("fen"),
    moves: value("moves"),
  };
}

function lineIn({ moves }: Asked): string[] {
  return moves.split(" ").filter(Boolean);
}

/**
 * The board follows the URL, so it stays usable when the server rejects a filter. After a mistyped
 * FEN the last board stays in view, and `game` is undefined.
 */
function useExploredBoard(
  asked: Asked,
  { data, error }: Answer<ExplorerView>,
): { readonly game?: GameSpec; readonly board?: BoardView } {
  // Only the server knows which variant is the latest.
  const latest = useRef<Variant | undefined>(undefined);
  latest.current = data?.variant ?? latest.current;
  const variant = VARIANTS.find((name) => name === asked.variant) ?? latest.current;
  const game = {
    variant: variant ?? "international",
    fen: asked.fen || null,
    moves: lineIn(asked),
  };
  const { view } = useBoard(game);
  const shown = useRef<BoardView | undefined>(undefined);
  if (variant === undefined && error === undefined) return {};
  shown.current = view ?? shown.current;
  return { game: view && game, board: shown.current };
}

interface ChoicesProps {
  readonly asked: Asked;
  readonly runs: RunList["runs"];
  readonly players: readonly string[];
  readonly onChange: (change: Partial<Asked>) => void;
}

function Choices({ asked, runs, players, onChange }: ChoicesProps): VNode {
  return (
    <div class="fields">
      <Choice
        label="Run"
        value={asked.run}
        options={[["", "all"], ...runs.filter(({ games }) => games > 0).map(runOption)]}
        onChange={(run) => onChange({ run, engine: "", colour: "" })}
      />
      <Choice
        label={LABELS.variant}
        value={asked.variant}
        options={[["", "the latest"], ...VARIANTS]}
        onChange={(variant) => onChange({ variant, moves: "" })}
      />
      <Field
        label={LABELS.engine}
        placeholder="any"
        value={asked.engine}
        offers={players}
        onChange={(name) => onChange({ engine: name.trim() })}
      />
      <Choice
        label={LABELS.colour}
        value={asked.colour}
        options={asked.engine === "" ? [["", "either"]] : [["", "either"], "white", "black"]}
        onChange={(colour) => onChange({ colour })}
      />
      <Field
        label={LABELS.fen}
        class="whole"
        placeholder="the usual start, or a FEN"
        value={asked.fen}
        onChange={(fen) => onChange({ fen: fen.trim(), moves: "" })}
      />
    </div>
  );
}

function Games({ view, asked: { engine, colour } }: { view: ExplorerView; asked: Asked }): VNode {
  const { fen, variant, latest, runs } = view;
  const flipped = currentRoute().query.get("flipped");
  const rows = latest.map(({ run, pairing, number, white, black, result, date, ply }) => [
    <a
      href={linkTo(["games", run, pairing, number], { fen, variant, engine, colour, ply, flipped })}
    >
      {white} – {black}
    </a>,
    <span class="result">{result}</span>,
    date ?? "",
  ]);
  const title = latest.length < view.games ? "The latest games" : "The games";
  return (
    <TableCard title={title} rows={[["White – Black", "Result", "Date"], ...rows]} align="nlR">
      <div class="row">
        {runs.slice(0, MAX_RUN_LINKS).map(({ run, games }) => (
          <a class="button" href={linkTo(["games"], { run, fen, variant, engine, colour })}>
            {counted(games, "game")} in run {run}
          </a>
        ))}
        {runs.length > MAX_RUN_LINKS && (
          <span class="muted">
            and some in {counted(runs.length - MAX_RUN_LINKS, "earlier run")}
          </span>
        )}
      </div>
    </TableCard>
  );
}

function Explorer({ query, runs }: Route & Pick<RunList, "runs">): VNode {
  const asked = askedIn(query);
  const flipped = query.has("flipped");
  const answer = useAnswer<ExplorerView>(`explore${queryOf(asked)}`);
  useTabReturn(answer.reload);
  const view = answer.data;
  const line = lineIn(asked);
  const { game, board } = useExploredBoard(asked, answer);
  const action = useAction(asked);
  const [pointed, setPointed] = useStateOf<string>(asked);
  // Keep the last list of players, so that it stays available when a mistyped name is rejected.
  const players = useRef<readonly string[]>([]);
  players.current = view?.players ?? players.current;

  const change = (values: Partial<Asked>): void =>
    location.assign(linkTo(["explore"], { ...asked, ...values, flipped: query.get("flipped") }));
  const backTo = (plies: number): void =>
    change({ moves: line.slice(0, Math.max(0, plies)).join(" ") });
  // Check a move before changing the URL, so that a typing mistake does not replace the board with
  // an error.
  const play = (move: string): void =>
    action.run(`Checking ${move}…`, async () => {
      if (game === undefined) return;
      const { moves } = boardView(gameOf({ ...game, moves: [...line, move] }));
      change({ moves: moves.map(({ text }) => text).join(" ") });
    });
  const flip = (): void => amendQuery({ flipped: flipped ? null : 1 });
  // The moves that were taken back are remembered, so that the keys can step forward again.
  const start = `${asked.variant} ${asked.fen}`;
  const longest = useRef({ start, line });
  if (
    longest.current.start !== start ||
    line.some((move, ply) => move !== longest.current.line[ply])
  )
    longest.current = { start, line };
  useStepKeys((step) => {
    // A second key press can arrive before the next render, so the ply is read from the URL.
    const ply = lineIn(askedIn(currentRoute().query)).length;
    const { line: all } = longest.current;
    const moves = all.slice(0, plyAfter(step, ply, all.length));
    change({ moves: moves.join(" ") });
  }, flip);

  return (
    <div class="table-top">
      {board !== undefined && (
        <Board
          view={board}
          flipped={flipped}
          hint={board.legal.find(({ text }) => text === pointed)}
          onMove={game && play}
        />
      )}
      <div>
        <Card>
          <div class="row explored-steps">
            <Button enabled={line.length > 0} onClick={() => backTo(0)}>
              Start
            </Button>
            <Button enabled={line.length > 0} onClick={() => backTo(line.length - 1)}>
              Take back
            </Button>
            <button onClick={flip}>Flip</button>
            {game !== undefined && board !== undefined && (
              <a
                class="button"
                href={linkTo(["play"], {
                  fen: lastFenWithCounters(game.variant, board.fens, board.moves),
                  variant: game.variant,
                })}
              >
                Play on
              </a>
            )}
            {board !== undefined && (
              <AnalysisLink
                {...gameOn(board)}
                variant={game?.variant ?? view?.variant}
                flipped={flipped}
              />
            )}
          </div>
          <p class="lead" role="status">
            {view !== undefined &&
              (view.games === 0
                ? "No game reaches this position."
                : `${counted(view.games, "game")} here.`)}
          </p>
          <Progress
            of={[action, { ...withLabels(answer, LABELS), waiting: answer.waiting && WAITING }]}
          />
          {view !== undefined && view.games > 0 && (
            <MoveTable
              exploration={view}
              onPlay={(move) => answer.fresh && play(move)}
              onPoint={setPointed}
            />
          )}
          <div class="explored-line">
            <MoveList view={board} onPick={backTo} />
          </div>
        </Card>
        {view !== undefined && view.games > 0 && <Games view={view} asked={asked} />}
        <Card title="Choose the games">
          <Choices asked={asked} runs={runs} players={players.current} onChange={change} />
        </Card>
      </div>
    </div>
  );
}

export function ExplorerPage(route: Route): VNode {
  useTitle("Explore");
  const answer = useAnswer<RunList>("runs");
  useTabReturn(answer.reload);
  return (
    <>
      <h1>Explore</h1>
      <Loaded answer={answer}>
        {(list) =>
          list.runs.length === 0 ? (
            <NoRuns {...list} />
          ) : (
            <WithRules>
              <Explorer {...route} runs={list.runs} />
            </WithRules>
          )
        }
      </Loaded>
    </>
  );
}
