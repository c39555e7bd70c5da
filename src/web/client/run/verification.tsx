import type { VNode } from "preact";
import type { RunView } from "../../run-view.js";
import { linkTo } from "../browser.js";
import { Card, Facts } from "../parts.js";
import { HAS_SERVER } from "../site.js";

/** Shows how the engine that this run has tuned does against the original. */
export function Verification({ verification }: RunView): VNode | null {
  if (verification === null) return null;
  const { run, advice, figures } = verification;
  return (
    <Card title="The tuned engine against the original">
      <p class={`lead ${advice.tone}`}>{advice.text}</p>
      <Facts rows={figures} />
      {HAS_SERVER && <a href={linkTo(["runs", run])}>Run {run}</a>}
    </Card>
  );
}
