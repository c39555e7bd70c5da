// oxlint-disable import/no-unassigned-import -- the bundler gathers the style sheets from here
import "uplot/dist/uPlot.min.css";
import "./page.css";
import "./board/board.css";
import "./chart.css";
import "./games/games.css";
import "./ratings/ratings.css";
import "./replay/replay.css";
import "./run/run.css";
import { render, type VNode } from "preact";
import { linkTo, useRoute, useTitle, type Route } from "./browser.js";
import { useFocusKeeper, useScrollMemory } from "./browser/scroll-and-focus.js";
import { ExplorerPage } from "./explorer/explorer-page.js";
import { GamesPage } from "./games/games-page.js";
import { Trouble } from "./parts.js";
import { PlayPage } from "./play/play-page.js";
import { ProblemsPage } from "./problems/problems-page.js";
import { RatingsPage } from "./ratings/ratings-page.js";
import { GamePage } from "./replay/game-page.js";
import { RulesPage } from "./rules-page.js";
import { ReportFilePage, RunPage } from "./run-page.js";
import { RunsPage } from "./runs-page.js";
import { TrainingPage } from "./training-page.js";

const SECTIONS = ["Runs", "Games", "Ratings", "Explore", "Play", "Problems", "Rules"];

function NoSuchPage(): VNode {
  useTitle("No such page");
  return <Trouble error="There is no such page." />;
}

/** Whether the numbers in an address are numbers. People cut and mistype addresses. */
function isWellFormed({ path: [, , ...place], query }: Route): boolean {
  const counts = [...place, ...query.getAll("before")];
  return (
    counts.every((count) => /^\d{1,15}$/.test(count)) &&
    query.getAll("after").every((after) => /^\d{1,15}\.\d{1,15}$/.test(after))
  );
}

function Page(route: Route): VNode {
  const [section = "runs", ...rest] = route.path;
  if (!isWellFormed(route)) return <NoSuchPage />;
  if (section === "runs" && rest.length === 0) return <RunsPage {...route} />;
  if (section === "runs" && rest.length === 1) return <RunPage {...route} />;
  if (section === "trainings" && rest.length === 0) return <RunsPage {...route} />;
  if (section === "trainings" && rest.length === 1) return <TrainingPage {...route} />;
  // A game's address that is cut short shows the games of its run.
  if (section === "games" && rest.length < 3) return <GamesPage {...route} />;
  if (section === "games" && rest.length === 3) return <GamePage {...route} />;
  if (section === "ratings") return <RatingsPage {...route} />;
  if (section === "explore") return <ExplorerPage {...route} />;
  if (section === "play") return <PlayPage {...route} />;
  if (section === "problems") return <ProblemsPage {...route} />;
  return section === "rules" ? <RulesPage /> : <NoSuchPage />;
}

function Site(): VNode {
  const route = useRoute();
  useScrollMemory();
  useFocusKeeper();
  const [first = "runs"] = route.path;
  const current = first === "trainings" ? "runs" : first;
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
      <main tabIndex={-1}>
        <Page key={route.path.join("/")} {...route} />
      </main>
    </>
  );
}

const report = document.querySelector("#report")?.textContent;
const root = document.querySelector("#app") ?? document.body;
root.replaceChildren();
render(
  report === undefined ? (
    <Site />
  ) : (
    <main>
      <ReportFilePage {...JSON.parse(report)} />
    </main>
  ),
  root,
);
