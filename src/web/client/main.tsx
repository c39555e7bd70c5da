// oxlint-disable import/no-unassigned-import -- the bundler gathers the style sheets from here
import "uplot/dist/uPlot.min.css";
import "./page.css";
import "./board/board.css";
import "./chart.css";
import "./explanation/explanation.css";
import "./explorer/explorer.css";
import "./games/games.css";
import "./lab/lab.css";
import "./ratings/ratings.css";
import "./replay/replay.css";
import "./published/published.css";
import "./run/bracket.css";
import "./run/run.css";
// This comes last, because it adapts the styles of the board and the replay.
import "./analysis/analysis.css";
import type { VNode } from "preact";
import { AnalysisPage } from "./analysis/analysis-page.js";
import { HasAnalysisPage } from "./analysis/link.js";
import { linkTo, useRoute, useTitle, type Route } from "./browser.js";
import { useFocusKeeper, useScrollMemory } from "./browser/scroll-and-focus.js";
import { ExplorerPage } from "./explorer/explorer-page.js";
import { GamesPage } from "./games/games-page.js";
import { JobPage } from "./job-page.js";
import { AllTestsPage, LabPage } from "./lab/lab-page.js";
import { NewTestPage } from "./lab/new-test-page.js";
import { TestPage } from "./lab/test-page.js";
import { ForReaders } from "./lab/visitor.js";
import { mount } from "./mount.js";
import { ErrorMessage } from "./parts.js";
import { PlayPage } from "./play/play-page.js";
import { ProblemsPage } from "./problems/problems-page.js";
import { OfflineFooter } from "./published/offline.js";
import { PublishedSite } from "./published/published-site.js";
import { RatingsPage } from "./ratings/ratings-page.js";
import { GamePage } from "./replay/game-page.js";
import { RulesPage } from "./rules-page.js";
import { RunPage } from "./run-page.js";
import { RunsPage } from "./runs-page.js";
import { SITE } from "./site.js";

const IS_LAB = SITE === "lab";
const HOME = IS_LAB ? "lab" : "runs";
const SECTIONS = [
  ...(IS_LAB ? ["Lab"] : []),
  "Runs",
  "Games",
  "Ratings",
  "Explore",
  "Analysis",
  "Play",
  "Problems",
  "Rules",
];

function NoSuchPage(): VNode {
  useTitle("No such page");
  return <ErrorMessage error="There is no such page." />;
}

/** Checks that the numeric parts of a URL are numbers, because users truncate and mistype URLs. */
function isWellFormed({ path: [, , ...place], query }: Route): boolean {
  const counts = [...place, ...query.getAll("before")];
  return (
    counts.every((count) => /^\d{1,15}$/.test(count)) &&
    query.getAll("after").every((after) => /^\d{1,15}\.\d{1,15}$/.test(after))
  );
}

function LabSection(route: Route): VNode {
  const [, page] = route.path;
  if (page === undefined) return <LabPage />;
  if (page === "all") return <AllTestsPage {...route} />;
  return page === "new" ? <NewTestPage {...route} /> : <TestPage {...route} />;
}

function Page(route: Route): VNode {
  const [section = HOME, ...rest] = route.path;
  if (!isWellFormed(route)) return <NoSuchPage />;
  if (section === "lab" && IS_LAB) return <LabSection {...route} />;
  if ((section === "runs" || section === "jobs") && rest.length === 0)
    return <RunsPage {...route} />;
  if (section === "runs" && rest.length === 1) return <RunPage {...route} />;
  if (section === "jobs" && rest.length === 1) return <JobPage {...route} />;
  // A truncated game URL shows the run's list of games.
  if (section === "games" && rest.length < 3) return <GamesPage {...route} />;
  if (section === "games" && rest.length === 3) return <GamePage {...route} />;
  if (section === "ratings") return <RatingsPage {...route} />;
  if (section === "explore") return <ExplorerPage {...route} />;
  if (section === "analysis") return <AnalysisPage {...route} />;
  if (section === "play") return <PlayPage {...route} />;
  if (section === "problems") return <ProblemsPage {...route} />;
  return section === "rules" ? <RulesPage /> : <NoSuchPage />;
}

function Site(): VNode {
  const route = useRoute();
  useScrollMemory();
  useFocusKeeper();
  const [first = HOME] = route.path;
  const current = first === "jobs" ? "runs" : first;
  const page = <Page key={route.path.join("/")} {...route} />;
  return (
    <>
      <nav>
        <span class="brand">damarena</span>
        {SECTIONS.map((section) => (
          <a
            href={linkTo([section.toLowerCase()])}
            aria-current={section.toLowerCase() === current ? "page" : undefined}
          >
            {section}
          </a>
        ))}
      </nav>
      <main tabIndex={-1}>{IS_LAB ? <ForReaders>{page}</ForReaders> : page}</main>
    </>
  );
}

/** The site that `publish --play` writes. */
function PlaySite(): VNode {
  const report = document.querySelector("#report")?.textContent;
  return (
    <>
      <PublishedSite
        report={report === undefined ? undefined : JSON.parse(report)}
        pages={{ Play: PlayPage, Analysis: AnalysisPage, Problems: ProblemsPage, Rules: RulesPage }}
      />
      <OfflineFooter />
    </>
  );
}

mount(
  <HasAnalysisPage.Provider value={true}>
    {SITE === "published" ? <PlaySite /> : <Site />}
  </HasAnalysisPage.Provider>,
);
