import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { TERMINATIONS } from "../../game/ending.js";
import type { GameLine, GamePage } from "../game-views.js";
import { ask, reasonOf, useAnswer } from "./api.js";
import { linkTo, queryOf, useTitle, type Route } from "./browser.js";
import { Card, Choice, Table, Trouble } from "./parts.js";
import { NoRuns, type RunList } from "./runs-page.js";

const ENOUGH_GAMES = 50;
const ANY = ["", "any"] as const;

type Filter = Readonly<Record<"engine" | "result" | "termination", string>>;

/** The server looks through only so many games at a time, so one page may take several requests. */
function usePage(
  run: string,
  filter: Filter,
  after: string | null,
): { page?: GamePage; error?: string } {
  const [state, setState] = useState<{ page?: GamePage; error?: string }>({});
  useEffect(() => {
    const left = new AbortController();
    const load = async (games: readonly GameLine[], from: string | null): Promise<void> => {
      const more = await ask<GamePage>(
        `runs/${encodeURIComponent(run)}/games${queryOf({ ...filter, after: from })}`,
      );
      const page = { ...more, games: [...games, ...more.games] };
      if (left.signal.aborted) return;
      if (page.games.length >= ENOUGH_GAMES || page.next === null) setState({ page });
      else await load(page.games, page.next);
    };
    load([], after).catch((error: unknown) => setState({ error: reasonOf(error) }));
    return () => left.abort();
  }, [run, queryOf(filter), after]);
  return state;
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

function Selection({
  runs,
  run,
  query,
}: {
  runs: RunList["runs"];
  run: string;
  query: URLSearchParams;
}): VNode {
  const filter = {
    engine: query.get("engine") ?? "",
    result: query.get("result") ?? "",
    termination: query.get("termination") ?? "",
  };
  const after = query.get("after");
  const { page, error } = usePage(run, filter, after);
  const change = (name: keyof Filter) => (value: string) =>
    location.assign(linkTo(["games"], { run, ...filter, [name]: value }));
  const known = runs.map(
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
        <Choice
          label="Player"
          value={filter.engine}
          options={[ANY, ...(page?.players ?? [])]}
          onChange={change("engine")}
        />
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
      <Trouble error={error} />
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

export function GamesPage({ query }: Route): VNode {
  useTitle("Games");
  const { data, error } = useAnswer<RunList>("runs");
  const runs = data?.runs.filter(({ games, status }) => games > 0 || status === "failed") ?? [];
  const run = query.get("run") ?? runs[0]?.run.toString();
  return (
    <>
      <h1>Games</h1>
      <Trouble error={error} />
      {data !== undefined &&
        (run === undefined ? (
          <NoRuns {...data} />
        ) : (
          <Selection runs={runs} run={run} query={query} />
        ))}
    </>
  );
}
