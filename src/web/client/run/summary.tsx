import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { isReason, REASONS } from "../../../game/ending.js";
import { duration, whole } from "../../../results/wording/numbers.js";
import type { Remark } from "../../../results/wording/run.js";
import { isOnlyScreened, screenRows } from "../../../results/wording/screen.js";
import type { RunView } from "../../run-view.js";
import { linkTo } from "../browser.js";
import { GamesLink, LinkedRun } from "../games/games-link.js";
import { Card, Facts } from "../parts.js";
import { HAS_SERVER } from "../site.js";
import { Overview } from "./overview.js";

/** Shows a remark, with any suggested command formatted as code. */
function WithCommand({ text }: { text: string }): VNode {
  const [before, command, after] = text.split(/"(damarena .*)"/);
  return (
    <>
      {before}
      {command !== undefined && <code class="command">{command}</code>}
      {after}
    </>
  );
}

function RemarkLine({ text, tone, games, linkText, live }: Remark): VNode {
  const linked = useContext(LinkedRun) !== undefined && games !== undefined;
  return (
    <p class={`remark ${tone} ${live ? "live" : ""}`}>
      {linkText === undefined && <WithCommand text={text} />}{" "}
      {linked && <GamesLink filter={games}>{linkText ?? "See those games"}</GamesLink>}
    </p>
  );
}

function Endings({ report: { endings } }: RunView): VNode | null {
  const counts = Object.entries(endings).toSorted(([, a], [, b]) => b - a);
  return counts.length === 0 ? null : (
    <p class="endings">
      <span class="muted">Ended by</span>
      {counts.map(
        ([reason, games]) =>
          isReason(reason) && (
            <GamesLink filter={{ reason }}>
              {REASONS[reason].words} <strong>{whole(games)}</strong>
            </GamesLink>
          ),
      )}
    </p>
  );
}

export function Summary(view: RunView): VNode {
  const { report, description, verdict, overviews, remarks, omissions } = view;
  const { games, seconds, uncounted, pairings } = report;
  const single = description.pairings.length === 0 && report.rounds === null;
  const [pairing, overview] = single ? [pairings[0], overviews[0]] : [];
  const stored = games + uncounted.waiting > 0;
  const rated = games > 0 && (view.ratings !== null || report.settings.kind === "import");
  const linked = useContext(LinkedRun) !== undefined;
  return (
    <Card>
      {verdict.headline !== "" && (
        <div class="verdict">
          <strong class={verdict.tone}>{verdict.headline}</strong> <span>{verdict.text}</span>
        </div>
      )}
      {pairing !== undefined && overview !== undefined && !isOnlyScreened(pairing) ? (
        <>
          <Overview pairing={pairing} overview={overview} />
          {pairing.screen !== null && <Facts rows={screenRows(pairing)} />}
        </>
      ) : (
        <Facts rows={description.figures} />
      )}
      {remarks.map((remark) => (
        <RemarkLine {...remark} />
      ))}
      {omissions.map((text) => (
        <RemarkLine text={text} tone="plain" />
      ))}
      <Endings {...view} />
      <p class="foot">
        {linked && stored && (
          <GamesLink class="button" filter={games === 0 ? { uncounted: true } : {}}>
            See the games
          </GamesLink>
        )}
        {HAS_SERVER && rated && (
          <a class="button" href={linkTo(["ratings"], { runs: report.run })}>
            See the ratings
          </a>
        )}
        {overview !== undefined && games > 0 && seconds > 0 && (
          <span class="muted">Played in {duration(seconds)}</span>
        )}
      </p>
    </Card>
  );
}
