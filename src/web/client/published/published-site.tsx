import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../../results/wording/numbers.js";
import { PDN_FILE } from "../../published/files.js";
import type { ReportFile } from "../../report-file.js";
import { useLoaded } from "../api.js";
import { amendQuery, linkTo, useRoute, useTitle, type Route } from "../browser.js";
import { useFocusKeeper, useScrollMemory } from "../browser/scroll-and-focus.js";
import { Choice } from "../fields.js";
import { changed } from "../games/filter.js";
import { GameTable } from "../games/game-table.js";
import { Card, Loaded } from "../parts.js";
import { Replay } from "../replay/game-page.js";
import { RunReport } from "../run-page.js";
import { EVENT } from "../site.js";
import {
  appliedFilter,
  gamesPassing,
  labelsOf,
  LISTED,
  loadGame,
  placeAmong,
} from "./listed-games.js";

const SHOWN_AT_ONCE = 500;
const PLAYERS = [...new Set(LISTED.flatMap(({ white, black }) => [white, black]))].toSorted();

function GameList({ query }: Route): VNode {
  useTitle("Games");
  const filter = appliedFilter(query);
  const games = gamesPassing(filter);
  const at = query.get("at");
  const cameFrom = games.findIndex(({ pairing, number }) => `${pairing}.${number}` === at);
  const [shown, setShown] = useState(cameFrom + SHOWN_AT_ONCE);
  const onePairing = LISTED.every(({ pairing }) => pairing === 0);
  const anyone = [["", "Anyone"] as const, ...PLAYERS];
  // The player and the opponent are shown in their own fields.
  const labels = labelsOf(filter).filter(([name]) => name !== "engine" && name !== "opponent");
  return (
    <>
      <h1>{counted(games.length, "game")}</h1>
      <Card>
        <div class="row filters">
          <Choice
            label="Player"
            value={filter.engine ?? ""}
            options={anyone}
            onChange={(engine) => location.assign(linkTo(["games"], { engine }))}
          />
          {filter.engine !== undefined && (
            <Choice
              label="Opponent"
              value={filter.opponent ?? ""}
              options={anyone}
              onChange={(opponent) => amendQuery({ opponent })}
            />
          )}
          {games.length < LISTED.length && (
            <a class="button" href={linkTo(["games"])}>
              All games
            </a>
          )}
        </div>
        {labels.length > 0 && (
          <div class="row chips">
            {labels.map(([name, words]) => (
              <button
                class="chip"
                aria-label={`Remove: ${words}`}
                onClick={() => location.assign(linkTo(["games"], changed(filter, name, "")))}
              >
                <span class="clipped">{words}</span> ×
              </button>
            ))}
          </div>
        )}
        <GameTable page={{ games: games.slice(0, shown), onePairing }} filter={filter} at={at} />
        {games.length > shown && (
          <button onClick={() => setShown(shown + SHOWN_AT_ONCE)}>Show more</button>
        )}
      </Card>
    </>
  );
}

function Game({ path: [, , pairing, number], query }: Route): VNode {
  const place = { pairing: Number(pairing), number: Number(number) };
  const answer = useLoaded(place, () => loadGame(place));
  return (
    <Loaded answer={answer}>
      {(game) => (
        <Replay game={game} query={query} place={placeAmong(appliedFilter(query), place)} />
      )}
    </Loaded>
  );
}

interface SiteProps {
  /** The event, if the site has one. */
  readonly report: ReportFile | undefined;
  /** The site's other pages, by their titles. Without an event, the site opens on the first. */
  readonly pages?: Readonly<Record<string, (route: Route) => VNode>>;
}

export function PublishedSite({ report, pages = {} }: SiteProps): VNode {
  const route = useRoute();
  useScrollMemory();
  useFocusKeeper();
  const titles = [...(report === undefined ? [] : ["Results", "Games"]), ...Object.keys(pages)];
  const current = titles.find((title) => title.toLowerCase() === route.path[0]) ?? titles[0] ?? "";
  const Page = current === "Games" ? (route.path.length === 4 ? Game : GameList) : pages[current];
  return (
    <>
      <nav>
        {EVENT !== undefined && <span class="brand event">{EVENT}</span>}
        {report === undefined && <span class="brand">damarena</span>}
        {titles.map((title) => (
          <>
            <a
              href={linkTo(title === "Results" ? [] : [title.toLowerCase()])}
              aria-current={title === current ? "page" : undefined}
            >
              {title}
            </a>
            {title === "Games" && (
              <a href={PDN_FILE} download>
                PDN
              </a>
            )}
          </>
        ))}
      </nav>
      <main tabIndex={-1}>
        {Page === undefined ? (
          report && <RunReport {...report} />
        ) : (
          <Page key={route.path.join("/")} {...route} />
        )}
      </main>
    </>
  );
}
