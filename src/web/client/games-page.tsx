import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { TERMINATIONS } from "../../game/ending.js";
import { whole } from "../../results/wording/numbers.js";
import type { GameLine, GamePage } from "../game-views.js";
import { ask, useLoaded, type Answer } from "./api.js";
import { linkTo, queryOf, useTitle, type Route } from "./browser.js";
import { Card, Choice, Progress, Table } from "./parts.js";
import { NoRuns, type RunList } from "./runs-page.js";

const ENOUGH_GAMES = 50;
const ANY = ["", "any"] as const;

type Filter = Readonly<Record<"engine" | "result" | "termination", string>>;

const REFRESH_MS = 2000;

/** The server looks through only so many games at a time, so one page may take several requests. */
function usePage(run: string, filter: Filter, after: string | null): Answer<GamePage> {
  const part = (from: string | null): Promise<GamePage> =>
    ask(`runs/${encodeURIComponent(run)}/games${queryOf({ ...filter, after: from })}`);
  const load = async (left: AbortSignal): Promise<GamePage & { requests: number }> => {
    let page = { ...(await part(after)), requests: 1 };
    while (page.games.length < ENOUGH_GAMES && page.next !== null && !left.aborted) {
      const more = await part(page.next);
      page = { ...more, games: [...page.games, ...more.games], requests: page.requests + 1 };
    }
    return page;
  };
  // The more requests a page took, the less often it is refreshed.
  return useLoaded([run, filter, after], load, ({ requests }) => REFRESH_MS * requests ** 2);
}

/** A run that a forfeit stopped has that game to show, even if none was counted. */
function hasGames({ games, status }: RunList["runs"][number]): boolean {
  return games > 0 || status === "failed";
}

/** The latest runs that have games: at least `pages` of the server's pages, and more while there is none. */
function useRuns(pages: number): Answer<RunList> {
  const load = async (left: AbortSignal): Promise<RunList> => {
    let list = await ask<RunList>("runs");
    const short = (page: number): boolean => page < pages || !list.runs.some(hasGames);
    for (let page = 1; list.more && short(page) && !left.aborted; page++) {
      const earlier = await ask<RunList>(`runs${queryOf({ before: list.runs.at(-1)?.run })}`);
      list = { ...earlier, runs: [...list.runs, ...earlier.runs] };
    }
    return { ...list, runs: list.runs.filter(hasGames) };
  };
  return useLoaded(pages, load, () => REFRESH_MS * pages);
}

interface PlayerChoiceProps {
  readonly page: GamePage | undefined;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** A drop-down list if the server sent all the players, and a text field if there are too many. */
function PlayerChoice({ page, value, onChange }: PlayerChoiceProps): VNode {
  // The players stay while a mistyped name is refused.
  const known = useRef(page);
  known.current = page ?? known.current;
  const { players = [], playerCount = 0 } = known.current ?? {};
  if (players.length === playerCount)
    return (
      <Choice
        label="Player"
        value={value}
        options={[ANY, ...including(value, players)]}
        onChange={onChange}
      />
    );
  return (
    <label>
      <span>Player: type any of {whole(playerCount)} names</span>
      <input
        list="players"
        placeholder="any"
        defaultValue={value}
        key={value}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      <datalist id="players">
        {players.map((name) => (
          <option value={name} />
        ))}
      </datalist>
    </label>
  );
}

function including(value: string, names: readonly string[]): readonly string[] {
  return value === "" || names.includes(value) ? names : [value, ...names];
}

function rowOf({
  run,
  pairing,
  number,
  white,
  black,
  result,
  plies,
  ending,
}: GameLine): (string | VNode)[] {
  return [
    <a href={linkTo(["games", run, pairing, number])}>
      {white} – {black}
    </a>,
    <span class="result">{result}</span>,
    String(Math.ceil(plies / 2)),
    ending,
  ];
}

interface SelectionProps {
  readonly runs: Answer<RunList>;
  readonly run: string;
  readonly query: URLSearchParams;
  readonly onEarlierRuns: () => void;
}

function Selection({ runs, run, query, onEarlierRuns }: SelectionProps): VNode {
  const filter = {
    engine: query.get("engine") ?? "",
    result: query.get("result") ?? "",
    termination: query.get("termination") ?? "",
  };
  const after = query.get("after");
  const games = usePage(run, filter, after);
  // While a new filter loads, the games of the previous one are not shown.
  const page = games.fresh ? games.data : undefined;
  const change = (name: keyof Filter) => (value: string) =>
    location.assign(linkTo(["games"], { run, ...filter, [name]: value }));
  const known = (runs.data?.runs ?? []).map(
    (summary) =>
      [String(summary.run), `${summary.run}: ${summary.name ?? summary.subject}`] as const,
  );
  return (
    <Card>
      <div class="row filters">
        <Choice
          label="Run"
          value={run}
          options={known.some(([id]) => id === run) ? known : [run, ...known]}
          onChange={(value) => location.assign(linkTo(["games"], { run: value }))}
        />
        {runs.data?.more === true && <button onClick={onEarlierRuns}>List earlier runs</button>}
        <PlayerChoice key={run} page={page} value={filter.engine} onChange={change("engine")} />
        <Choice
          label="Result"
          value={filter.result}
          options={[ANY, "2-0", "1-1", "0-2", "*"]}
          onChange={change("result")}
        />
        <Choice
          label="Termination"
          value={filter.termination}
          options={[ANY, ...TERMINATIONS]}
          onChange={change("termination")}
        />
        <a
          class="button"
          href={`/api/runs/${encodeURIComponent(run)}/games.pdn${queryOf(filter)}`}
          download
        >
          Download PDN
        </a>
      </div>
      <Progress of={[games, runs]} />
      {page?.games.length === 0 && <p>No game fits.</p>}
      {page !== undefined && page.games.length > 0 && (
        <Table
          rows={[["White – Black", "Result", "Moves", "Ended by"], ...page.games.map(rowOf)]}
          align="llrL"
        />
      )}
      <div class="row">
        {after !== null && (
          <a class="button" href={linkTo(["games"], { run, ...filter })}>
            First page
          </a>
        )}
        {page !== undefined && page.next !== null && (
          <a class="button" href={linkTo(["games"], { run, ...filter, after: page.next })}>
            Next page
          </a>
        )}
      </div>
    </Card>
  );
}

export function GamesPage({ path, query }: Route): VNode {
  useTitle("Games");
  const [pages, setPages] = useState(1);
  const runs = useRuns(pages);
  // The run that was the latest when the page opened stays chosen when another begins.
  const latest = useRef<number | undefined>(undefined);
  if (runs.data?.runs.some(({ run }) => run === latest.current) === false)
    latest.current = runs.data.runs[0]?.run;
  const run = path[1] ?? query.get("run") ?? latest.current?.toString();
  return (
    <>
      <h1>Games</h1>
      {run === undefined ? (
        <>
          <Progress of={[runs]} />
          {runs.data !== undefined && <NoRuns {...runs.data} />}
        </>
      ) : (
        <Selection runs={runs} run={run} query={query} onEarlierRuns={() => setPages(pages + 1)} />
      )}
    </>
  );
}
