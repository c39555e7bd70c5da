import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { withoutCounters } from "../../../notation/fen.js";
import { counted } from "../../../results/wording/numbers.js";
import { linkTo, useTitle, type Route } from "../browser.js";
import { WithRules } from "../engine/with-rules.js";
import { ErrorMessage } from "../parts.js";
import { SavedList, Sharing, StorageWarning } from "./keeping.js";
import { Tags } from "./move-tools.js";
import { Opener } from "./opener.js";
import { SetUp, storedDraft, type Draft } from "./set-up.js";
import { StudyBoard } from "./study-board.js";
import { nodeAt, treeFrom } from "./tree.js";
import { emptyWork, newWork, playersOf, useWorkbench, type Work } from "./work.js";

const MAX_WARNINGS = 3;

function Warnings({ of: warnings }: { of: readonly string[] }): VNode | null {
  const more = warnings.length - MAX_WARNINGS;
  return warnings.length === 0 ? null : (
    <div class="caution" role="alert">
      {warnings.slice(0, MAX_WARNINGS).map((warning) => (
        <p>In the PDN, {warning}.</p>
      ))}
      {more > 0 && (
        <p>
          There {more === 1 ? "is" : "are"} {counted(more, "more warning")}.
        </p>
      )}
    </div>
  );
}

function Workbench({ query }: Route): VNode {
  const bench = useWorkbench(query);
  const work = bench.now();
  const { tags, position } = work.tree;
  const flipped = query.has("flipped");
  const [draft, setDraft] = useState<Draft | undefined>(storedDraft);
  // A link that is opened during a set-up is shown at once.
  useEffect(() => () => setDraft(undefined), [work.analysis]);
  const players = playersOf(tags);

  function open(next: Work, warnings: readonly string[] = []): void {
    next.analysis.warnings = warnings;
    bench.open(next);
    setDraft(undefined);
    scrollTo({ top: 0 });
  }

  if (draft !== undefined)
    return (
      <>
        <h1>Set up a position</h1>
        <SetUp
          from={draft}
          flipped={flipped}
          onDone={(start) => open(newWork(treeFrom(start)))}
          onCancel={() => setDraft(undefined)}
        />
      </>
    );
  return (
    <>
      <header class="study-heading">
        <h1 class="clipped">
          {players ?? "Analysis"}{" "}
          {position.variant !== "international" && <span class="muted">{position.variant}</span>}
        </h1>
        {bench.isLinked && bench.hasOwnWork && (
          <a
            class="button"
            title="Leave this link, and return to your own analysis"
            href={linkTo(["analysis"])}
          >
            Your work
          </a>
        )}
        <button onClick={() => open(emptyWork(position.variant))}>New</button>
        <button
          onClick={() =>
            setDraft({ fen: withoutCounters(nodeAt(work).fen), variant: position.variant })
          }
        >
          Set up
        </button>
        <button onClick={() => document.querySelector<HTMLElement>(".opener")?.focus()}>
          Open…
        </button>
      </header>
      <ErrorMessage error={bench.error} />
      <StorageWarning />
      <Warnings of={work.analysis.warnings ?? []} />
      <StudyBoard bench={bench} flipped={flipped} />
      <div class="table-top study-cards">
        <Opener current={position.variant} onOpen={open} />
        <div>
          <Sharing place={work} flipped={flipped} />
          <Tags bench={bench} />
          <SavedList bench={bench} onOpen={open} />
        </div>
      </div>
    </>
  );
}

export function AnalysisPage(route: Route): VNode {
  useTitle("Analysis");
  return (
    <WithRules>
      <Workbench {...route} />
    </WithRules>
  );
}
