import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { megabytes } from "../../../input/limits.js";
import type { Catalogue } from "../../../lab/catalogue.js";
import type { TestDetails } from "../../../lab/views.js";
import { MAX_FILE_BYTES } from "../../../system/file-limit.js";
import { ask, Refusal, useAction, useAnswer } from "../api.js";
import { linkTo, useTitle, type Route } from "../browser.js";
import { historyEntry } from "../browser/history-entry.js";
import { Field } from "../fields.js";
import { Card, ErrorMessage, Progress } from "../parts.js";
import { ancestorOf, draftOf, fileOf, PRESETS, type Draft } from "./draft.js";
import { newKey, useFormInput } from "./form-input.js";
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

const ALREADY_QUEUED = 409;

async function submitTest(
  fields: { readonly file: string; readonly priority: string },
  key: string,
  weights?: File,
): Promise<TestDetails> {
  const headers = { "Idempotency-Key": key };
  if (weights === undefined) return ask("lab/tests", fields, headers);
  if (weights.size > MAX_FILE_BYTES)
    throw new Error(`A file of weights is limited to ${megabytes(MAX_FILE_BYTES)}.`);
  const form = new FormData();
  for (const [name, value] of Object.entries({ ...fields, weights })) form.set(name, value);
  return ask("lab/uploads", form, headers);
}

interface WeightsProps {
  readonly file: File | undefined;
  readonly required: boolean;
  readonly onChange: (file: File | undefined) => void;
}

function WeightsField({ file, required, onChange }: WeightsProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  // After Back, show the file that was chosen before.
  useLayoutEffect(() => {
    if (file === undefined || input.current === null) return;
    const chosen = new DataTransfer();
    chosen.items.add(file);
    input.current.files = chosen.files;
  }, []);
  const advice = required ? "; choose the file again" : ", if they are new";
  return (
    <label>
      <span>Weights for the first engine{file === undefined && advice}</span>
      <input
        ref={input}
        type="file"
        required={required}
        onChange={(event) => onChange(event.currentTarget.files?.[0])}
      />
    </label>
  );
}

function TestForm({ catalogue, copied }: { catalogue: Catalogue; copied?: TestDetails }): VNode {
  const { draft, priority, hasWeights, key, weights, change, chooseWeights } = useFormInput({
    draft: copied === undefined ? firstDraft(catalogue) : (draftOf(copied.file) ?? copied.file),
    hasWeights: typeof copied?.weights === "string",
  });
  const file = typeof draft === "string" ? draft : fileOf(draft);
  const action = useAction([file, priority, weights?.name, weights?.lastModified]);
  const isSubmitting = action.waiting !== undefined;
  // Locking the fields takes the keyboard focus from them, so it is given back after an error.
  const focused = useRef<Element | null>(null);
  useLayoutEffect(() => {
    if (!isSubmitting && focused.current instanceof HTMLElement)
      focused.current.focus({ preventScroll: true });
  }, [isSubmitting]);
  const submit = (): void => {
    if (isSubmitting) return;
    focused.current = document.activeElement;
    // Store the key even if nothing was edited, because the answer may be lost.
    change({ key });
    action.run("Submitting…", async (left) => {
      try {
        const { test } = await submitTest({ file, priority }, key, weights);
        if (left.aborted) return;
        change({ key: newKey() });
        location.hash = linkTo(["lab", test]);
      } catch (error) {
        if (left.aborted || !(error instanceof Refusal) || error.status !== ALREADY_QUEUED)
          throw error;
        change({ key: newKey() });
        throw new Refusal(`${error.message}; press Submit to queue this one too`, error.status);
      }
    });
  };
  return (
    <Card>
      <form class="new-test" method="post" onSubmit={submit}>
        {/* An edit could not reach a test that is being submitted, so the fields are locked. */}
        <fieldset disabled={isSubmitting}>
          {typeof draft === "string" ? (
            <label>
              <span>Run file</span>
              <textarea
                rows={16}
                spellcheck={false}
                value={draft}
                onInput={(event) => change({ draft: event.currentTarget.value })}
              />
            </label>
          ) : (
            <TestFields
              value={draft}
              onChange={(fields) => change({ draft: fields })}
              {...catalogue}
            />
          )}
          {(hasWeights || catalogue.engines.some(({ upload }) => upload)) && (
            <WeightsField file={weights} required={hasWeights} onChange={chooseWeights} />
          )}
          <div class="row filters">
            <Field
              label="Priority; higher goes first"
              value={priority}
              onInput={(text) => change({ priority: text })}
            />
            {typeof draft !== "string" && (
              <button type="button" onClick={() => change({ draft: file })}>
                Edit as a run file
              </button>
            )}
            <button class="primary">Submit</button>
          </div>
        </fieldset>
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
      {catalogue.fresh &&
        catalogue.data?.engines.map(
          ({ name, trouble }) =>
            trouble !== null && (
              <ErrorMessage
                error={`${name} cannot be tested now: ${trouble}`}
                retry={catalogue.reload}
              />
            ),
        )}
      {catalogue.data !== undefined && (copy === null || copied.fresh) && (
        <TestForm key={historyEntry()} catalogue={catalogue.data} copied={copied.data} />
      )}
    </>
  );
}

export function NewTestPage({ query }: Route): VNode {
  const copy = query.get("copy");
  return useVisitor().name === null ? <SignIn /> : <ForMembers key={copy} copy={copy} />;
}
