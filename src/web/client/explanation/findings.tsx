// The findings of an explanation, each with links to the games that show it.

import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { whole } from "../../../results/wording/numbers.js";
import type { FindingView } from "../../explanation-view.js";
import { linkTo } from "../browser.js";
import { useEntryFlag } from "../browser/history-entry.js";
import { GamesLink, LinkedRun } from "../games/games-link.js";
import { HAS_SERVER } from "../site.js";
import { Unbroken } from "../unbroken.js";

const SHOWN_AT_FIRST = 5;

function Games({ pairing, games, hasAll, filter }: FindingView): VNode {
  const run = useContext(LinkedRun);
  return (
    <p class="examples">
      <span class="muted">{hasAll ? "Games" : "The first games"}</span>
      {games.map((number) =>
        run === undefined ? (
          <span>{number}</span>
        ) : (
          <a href={linkTo(["games", run, pairing, number])} aria-label={`Game ${number}`}>
            {number}
          </a>
        ),
      )}
      {/* A static site cannot filter games by opening. */}
      {filter !== null && HAS_SERVER && <GamesLink filter={filter}>List them all</GamesLink>}
    </p>
  );
}

export function Findings({ findings }: { findings: readonly FindingView[] }): VNode | null {
  const [showsAll, setShowsAll] = useEntryFlag("findings");
  const count = showsAll ? findings.length : SHOWN_AT_FIRST;
  if (findings.length === 0) return null;
  return (
    <>
      <ul class="findings">
        {findings.slice(0, count).map((finding) => (
          <li>
            <div>
              <Unbroken text={finding.text} />
            </div>
            <Games {...finding} />
          </li>
        ))}
      </ul>
      {findings.length > count && (
        <button onClick={() => setShowsAll(true)}>
          Show all {whole(findings.length)} findings
        </button>
      )}
    </>
  );
}
