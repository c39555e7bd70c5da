import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { counted, whole } from "../../../results/wording/numbers.js";
import type { GamePage } from "../../game-views.js";
import { ask, useAnswer, useLoaded, type Answer } from "../api.js";
import { currentRoute, linkTo, queryOf, useTitle, type Route } from "../browser.js";
import { changeView, useEntryState } from "../browser/history-entry.js";
import { Choice } from "../fields.js";
import { withLabels } from "../labels.js";
import { Card, Loaded, Progress } from "../parts.js";
import { NoRuns, runOption, type RunList } from "../runs-page.js";
import { FilterForm } from "./filter-form.js";
import { FILTER_LABELS, filterIn, type Filter } from "./filter.js";
import { GameTable } from "./game-table.js";

const REFRESH_MS = 2000;

/** A failed run may have a forfeited game to show, even if its game count is 0. */
function hasGames({ games, status }: RunList["runs"][number]): boolean {
  return games > 0 || status === "failed";
}

/** Loads the latest runs that have games. It reads `pages` pages of runs, and more if no run in them has games. */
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
  return useLoaded(pages, load, REFRESH_MS * pages);
}

interface PagerProps {
  readonly run: string;
  readonly filter: Filter;
  readonly page: GamePage;
}

function Pager({ run, filter, page }: PagerProps): VNode {
  const { games, count, offset, previous, next, last } = page;
  const link = (open: boolean, after: string | null, name: string, face: string): VNode => (
    <a
      class="button"
      href={open ? linkTo(["games"], { run, ...filter, after }) : undefined}
      aria-label={name}
      title={name}
    >
      {face}
    </a>
  );
  const paged = games.length < count;
  return (
    <div class="row pager" data-steady>
      <p>
        {paged && games.length > 0 && `${whole(offset + 1)}–${whole(offset + games.length)} of `}
        <strong>{counted(count, "game")}</strong>
      </p>
      {paged && [
        link(offset > 0, null, "First page", "«"),
        link(offset > 0, previous, "Previous page", "‹"),
        link(next !== null, next, "Next page", "›"),
        link(next !== null, last, "Last page", "»"),
      ]}
    </div>
  );
}

interface SelectionProps {
  readonly runs: Answer<RunList>;
  readonly run: string;
  readonly query: URLSearchParams;
  readonly onEarlierRuns: () => void;
}

function Selection({ runs, run, query, onEarlierRuns }: SelectionProps): VNode {
  const filter = filterIn(query);
  const games = `runs/${encodeURIComponent(run)}/games`;
  const answer = useAnswer<GamePage>(games + queryOf({ ...filter, after: query.get("after") }), {
    repeatMs: REFRESH_MS,
  });
  // The previous games stay visible, dimmed, while new ones load, but are hidden if loading fails.
  const page = answer.fresh || answer.error === undefined ? answer.data : undefined;
  const change = (chosen: Filter): void => changeView(linkTo(["games"], { run, ...chosen }));
  return (
    <>
      <Card>
        <FilterForm filter={filter} page={page} onChange={change}>
          <Choice
            label="Run"
            value={run}
            options={runs.data?.runs.map(runOption) ?? []}
            onChange={(value) => changeView(linkTo(["games"], { run: value }))}
          />
        </FilterForm>
        {runs.data?.more === true && <button onClick={onEarlierRuns}>List earlier runs</button>}
      </Card>
      {/* A loading message would push the games down, so only errors are shown above them. */}
      <Progress
        of={[withLabels(answer, FILTER_LABELS), runs].filter(
          ({ error }) => page === undefined || error !== undefined,
        )}
      />
      {page !== undefined && (
        <section class="card listing" aria-busy={!answer.fresh}>
          {page.count === 0 ? (
            <p>No game fits.</p>
          ) : (
            <Pager run={run} filter={filter} page={page} />
          )}
          {page.games.length > 0 && <GameTable page={page} filter={filter} at={query.get("at")} />}
          {page.games.length > 0 && page.games.length < page.count && (
            <Pager run={run} filter={filter} page={page} />
          )}
          {page.unlisted > 0 && (
            <p class="muted">
              Not listed: {counted(page.unlisted, "stored game")} that the run does not count.{" "}
              <button onClick={() => change({ ...filter, uncounted: "true" })}>List all</button>
            </p>
          )}
        </section>
      )}
    </>
  );
}

function DownloadLink({ run }: { run: string }): VNode {
  const address = (): string =>
    `/api/runs/${encodeURIComponent(run)}/games.pdn${queryOf(filterIn(currentRoute().query))}`;
  return (
    <a
      class="button"
      href={address()}
      data-steady
      download
      onClick={({ currentTarget }) => {
        // A field applies its text when it loses the focus, which a tap on a link may not take.
        document.querySelector<HTMLElement>("input:focus")?.blur();
        currentTarget.href = address();
      }}
    >
      Download PDN
    </a>
  );
}

export function GamesPage({ path, query }: Route): VNode {
  useTitle("Games");
  const [pages = 1, setPages] = useEntryState("runPages", (value) => typeof value === "number");
  const runs = useRuns(pages);
  // Keep showing the run that was the latest when the page opened, even if a newer one starts.
  const latest = useRef<number | undefined>(undefined);
  if (runs.data?.runs.some(({ run }) => run === latest.current) === false)
    latest.current = runs.data.runs[0]?.run;
  const run = path[1] ?? query.get("run") ?? latest.current?.toString();
  return (
    <>
      <div class="title-row">
        <h1>
          Games
          {run !== undefined && (
            <>
              {" "}
              of <a href={linkTo(["runs", run])}>run {run}</a>
            </>
          )}
        </h1>
        {run !== undefined && <DownloadLink run={run} />}
      </div>
      {run === undefined ? (
        <Loaded answer={runs}>{(list) => <NoRuns {...list} />}</Loaded>
      ) : (
        <Selection runs={runs} run={run} query={query} onEarlierRuns={() => setPages(pages + 1)} />
      )}
    </>
  );
}
