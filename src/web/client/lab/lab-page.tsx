import type { ComponentChildren, VNode } from "preact";
import type { LabView, TestList, TestView } from "../../../lab/views.js";
import { millions, whole } from "../../../results/wording/numbers.js";
import { linkTo, queryOf, useTitle, type Route } from "../browser.js";
import { Card, Progress, Table } from "../parts.js";
import { useLive } from "./live.js";
import { TestRow } from "./test-row.js";
import { SignOut, useVisitor } from "./visitor.js";

interface TestsProps {
  readonly title: string;
  readonly tests: readonly TestView[];
  readonly onChange: () => void;
  readonly children?: ComponentChildren;
}

function Tests({ title, tests, onChange, children }: TestsProps): VNode {
  return (
    <Card title={title}>
      {tests.length === 0 && <p class="muted">None.</p>}
      {tests.map((test) => (
        <TestRow key={test.test} test={test} onChange={onChange} />
      ))}
      {children}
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

export function LabPage(): VNode {
  const [answer, onChange] = useLive<LabView>("lab/queue");
  const lab = answer.data;
  return (
    <>
      <Heading title="Lab" />
      {(lab === undefined || answer.error !== undefined) && <Progress of={[answer]} />}
      {lab !== undefined && (
        <>
          {lab.trouble !== null && <p class="remark bad">{lab.trouble}</p>}
          <Tests title="Running" tests={lab.running} onChange={onChange} />
          <Tests title="Waiting" tests={lab.waiting} onChange={onChange}>
            {lab.waitingCount > lab.waiting.length && (
              <p>
                <a href={linkTo(["lab", "all"])}>
                  {whole(lab.waitingCount - lab.waiting.length)} more
                </a>
              </p>
            )}
          </Tests>
          <Tests title="Finished" tests={lab.ended} onChange={onChange}>
            {lab.ended.length > 0 && (
              <p>
                <a href={linkTo(["lab", "all"])}>All tests</a>
              </p>
            )}
          </Tests>
          <Workers {...lab} />
        </>
      )}
    </>
  );
}

export function AllTestsPage({ query }: Route): VNode {
  const [answer, onChange] = useLive<TestList>(
    `lab/tests${queryOf({ before: query.get("before") })}`,
  );
  const list = answer.data;
  return (
    <>
      <Heading title="All tests" />
      {(list === undefined || answer.error !== undefined) && <Progress of={[answer]} />}
      {list !== undefined && (
        <Tests title="Latest first" tests={list.tests} onChange={onChange}>
          {list.more && (
            <p>
              <a href={linkTo(["lab", "all"], { before: list.tests.at(-1)?.test })}>
                Earlier tests
              </a>
            </p>
          )}
        </Tests>
      )}
    </>
  );
}
