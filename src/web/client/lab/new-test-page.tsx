import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { megabytes } from "../../../input/limits.js";
import type { Catalogue } from "../../../lab/catalogue.js";
import type { TestDetails } from "../../../lab/views.js";
import { MAX_FILE_BYTES } from "../../../system/file-limit.js";
import { ask, useAction, useAnswer } from "../api.js";
import { linkTo, useTitle, type Route } from "../browser.js";
import { Field } from "../fields.js";
import { Card, Progress } from "../parts.js";
import { ancestorOf, draftOf, fileOf, PRESETS, type Draft } from "./draft.js";
import { TestFields } from "./test-fields.js";
import { SignIn, useVisitor } from "./visitor.js";

const TRUNKS = new Set(["main", "master"]);

/** The default test: the most recently changed branch against its common ancestor with the main branch. */
function firstDraft({ engines: [first] }: Catalogue): Draft {
  const branches = first?.branches ?? [];
  const side = (branch = ""): Draft["engines"][number] => ({
    engine: first?.name ?? "",
    branch,
    options: "",
  });
  const patch = branches.find((name) => !TRUNKS.has(name));
  const trunk = branches.find((name) => TRUNKS.has(name));
  return {
    name: "",
    book: "default",
    engines: [side(patch), side(trunk && patch ? ancestorOf(trunk, patch) : trunk)],
    stages: PRESETS[0]?.[1] ?? [],
  };
}

async function submitTest(file: string, priority: string, weights?: File): Promise<TestDetails> {
  if (weights === undefined) return ask("lab/tests", { file, priority });
  if (weights.size > MAX_FILE_BYTES)
    throw new Error(`A file of weights is limited to ${megabytes(MAX_FILE_BYTES)}.`);
  const form = new FormData();
  form.set("file", file);
  form.set("priority", priority);
  form.set("weights", weights);
  return ask("lab/uploads", form);
}

function TestForm({ catalogue, copied }: { catalogue: Catalogue; copied?: TestDetails }): VNode {
  /** The draft is either form fields, or the text of a run file. */
  const [draft, setDraft] = useState<Draft | string>(() =>
    copied === undefined ? firstDraft(catalogue) : (draftOf(copied.file) ?? copied.file),
  );
  const [priority, setPriority] = useState("0");
  const [weights, setWeights] = useState<File>();
  const copiesWeights = typeof copied?.weights === "string";
  const file = typeof draft === "string" ? draft : fileOf(draft);
  const action = useAction([file, priority, weights?.name, weights?.lastModified]);
  const submit = (): void => {
    if (action.waiting !== undefined) return;
    action.run("Submitting…", async (left) => {
      const { test } = await submitTest(file, priority, weights);
      if (!left.aborted) location.hash = linkTo(["lab", test]);
    });
  };
  return (
    <Card>
      <form class="new-test" method="post" onSubmit={submit}>
        {typeof draft === "string" ? (
          <label>
            <span>Run file</span>
            <textarea
              rows={16}
              spellcheck={false}
              value={draft}
              onInput={(event) => setDraft(event.currentTarget.value)}
            />
          </label>
        ) : (
          <TestFields value={draft} onChange={setDraft} {...catalogue} />
        )}
        {(copiesWeights || catalogue.engines.some(({ upload }) => upload)) && (
          <label>
            <span>
              Weights for the first engine
              {copiesWeights ? "; choose the file again" : ", if they are new"}
            </span>
            <input
              type="file"
              required={copiesWeights}
              onChange={(event) => setWeights(event.currentTarget.files?.[0])}
            />
          </label>
        )}
        <div class="row filters">
          <Field label="Priority; higher goes first" value={priority} onInput={setPriority} />
          {typeof draft !== "string" && (
            <button type="button" onClick={() => setDraft(file)}>
              Edit as a run file
            </button>
          )}
          <button class="primary">Submit</button>
        </div>
        <Progress of={[action]} />
        <p class="muted">
          A run file can also hold a gauntlet, self-play, SPSA, a bisection or a training, and any
          other setting.
        </p>
      </form>
    </Card>
  );
}

function ForMembers({ copy }: { copy: string | null }): VNode {
  useTitle("New test");
  const catalogue = useAnswer<Catalogue>("lab/catalogue");
  const path = copy === null ? undefined : `lab/tests/${encodeURIComponent(copy)}`;
  const copied = useAnswer<TestDetails>(path);
  return (
    <>
      <h1>{copy === null ? "New test" : `New test, from test ${copy}`}</h1>
      <Progress of={[catalogue, copied]} />
      {catalogue.data !== undefined && (copy === null || copied.fresh) && (
        <TestForm catalogue={catalogue.data} copied={copied.data} />
      )}
    </>
  );
}

export function NewTestPage({ query }: Route): VNode {
  const copy = query.get("copy");
  return useVisitor().name === null ? <SignIn /> : <ForMembers key={copy} copy={copy} />;
}
