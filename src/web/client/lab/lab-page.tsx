import type { VNode } from "preact";
import type { LabView, TestList, TestView } from "../../../lab/views.js";
import { millions, whole } from "../../../results/wording/numbers.js";
import { useAnswer } from "../api.js";
import { linkTo, queryOf, useTitle, type Route } from "../browser.js";
import { Card, Loaded, Table } from "../parts.js";
import { LIVE, TestRow } from "./test-row.js";
import { SignOut, useVisitor } from "./visitor.js";

interface TestsProps {
  readonly title: string;
  readonly tests: readonly TestView[];
  readonly onChange: () => void;
  /** The text of a link to the list of all tests, or `false` for no link. */
  readonly more?: string | false;
  /**
   * If set, the link leads to a list of only the tests that are older than the test with this id.
   */
  readonly before?: number;
}

function Tests({ title, tests, onChange, more, before }: TestsProps): VNode {
  return (
    <Card title={title}>
      {tests.length === 0 && <p class="muted">None.</p>}
      {tests.map((test) => (
        <TestRow key={test.test} test={test} onChange={onChange} />
      ))}
      {more && (
        <p>
          <a href={linkTo(["lab", "all"], { before })}>{more}</a>
        </p>
      )}
    </Card>
  );
}

function Workers({ workers }: LabView): VNode {
  const rows = workers.map(({ name, threads, nodesPerSecond, gamesPerSecond }) => [
    name,
    whole(threads),
    millions(nodesPerSecond),
    gamesPerSecond === 0 ? "idle" : whole(60 * gamesPerSecond),
  ]);
  return (
    <Card title="Workers">
      {rows.length === 0 ? (
        <p class="caution">None. Tests wait until a worker is started on the lab's queue.</p>
      ) : (
        <Table rows={[["Name", "Threads", "Nodes/s each", "Games/min"], ...rows]} align="lr" />
      )}
    </Card>
  );
}

function Heading({ title }: { title: string }): VNode {
  useTitle(title);
  const { name } = useVisitor();
  return (
    <header class="row lab-heading">
      <h1>{title}</h1>
      {name !== null && <SignOut />}
      <a class="button primary" href={linkTo(["lab", "new"])}>
        {name === null ? "Sign in" : "New test"}
      </a>
    </header>
  );
}

function Queue({ lab, onChange }: { lab: LabView; onChange: () => void }): VNode {
  const { trouble, running, waiting, waitingCount, ended } = lab;
  const unlisted = waitingCount > waiting.length && `${whole(waitingCount - waiting.length)} more`;
  const all = ended.length > 0 && "All tests";
  return (
    <>
      {trouble !== null && <p class="remark bad">{trouble}</p>}
      <Tests title="Running" tests={running} onChange={onChange} />
      <Tests title="Waiting" tests={waiting} onChange={onChange} more={unlisted} />
      <Tests title="Finished" tests={ended} onChange={onChange} more={all} />
      <Workers {...lab} />
    </>
  );
}

export function LabPage(): VNode {
  const answer = useAnswer<LabView>("lab/queue", LIVE);
  return (
    <>
      <Heading title="Lab" />
      <Loaded answer={answer}>{(lab) => <Queue lab={lab} onChange={answer.reload} />}</Loaded>
    </>
  );
}

export function AllTestsPage({ query }: Route): VNode {
  const answer = useAnswer<TestList>(`lab/tests${queryOf({ before: query.get("before") })}`, LIVE);
  return (
    <>
      <Heading title="All tests" />
      <Loaded answer={answer}>
        {({ tests, more }) => (
          <Tests
            title="Latest first"
            tests={tests}
            onChange={answer.reload}
            more={more && "Earlier tests"}
            before={tests.at(-1)?.test}
          />
        )}
      </Loaded>
    </>
  );
}
