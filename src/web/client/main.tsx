// oxlint-disable import/no-unassigned-import -- the bundler gathers the style sheets from here
import "uplot/dist/uPlot.min.css";
import "./page.css";
import "./board.css";
import "./chart.css";
import { render, type VNode } from "preact";
import { linkTo, useRoute, type Route } from "./browser.js";
import { GamePage } from "./game-page.js";
import { GamesPage } from "./games-page.js";
import { Trouble } from "./parts.js";
import { PlayPage } from "./play-page.js";
import { ProblemsPage } from "./problems-page.js";
import { RulesPage } from "./rules-page.js";
import { RunPage, RunReport } from "./run-page.js";
import { RunsPage } from "./runs-page.js";

const SECTIONS = ["Runs", "Games", "Play", "Problems", "Rules"];

function Page(route: Route): VNode {
  const [section = "runs", item] = route.path;
  if (section === "runs")
    return item === undefined ? <RunsPage {...route} /> : <RunPage {...route} />;
  if (section === "games")
    return item === undefined ? <GamesPage {...route} /> : <GamePage {...route} />;
  if (section === "play") return <PlayPage {...route} />;
  if (section === "problems") return <ProblemsPage {...route} />;
  return section === "rules" ? <RulesPage /> : <Trouble error="There is no such page." />;
}

function Site(): VNode {
  const route = useRoute();
  const [current = "runs"] = route.path;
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
      <main>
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
      <RunReport view={JSON.parse(report)} alone />
    </main>
  ),
  root,
);
