// A lab's queue of tests. Their games are in ordinary runs.

import { assetsOf } from "../../engines/player.js";
import type { Commit } from "../../system/git/history.js";
import type { StagePlan } from "../settings.js";
import type { Store } from "../store.js";
import type { Member } from "./tokens.js";

const OPEN_STATES = ["waiting", "running", "paused"] as const;

export type TestState =
  (typeof OPEN_STATES)[number] | "passed" | "failed" | "finished" | "cancelled" | "error";

/** The commit that a branch or a tag stood for when the test was submitted. */
export interface TestedCommit extends Commit {
  readonly engine: string;
  readonly revision: string;
}

/** This is a stored format. */
export interface TestPlan extends StagePlan {
  readonly commits: readonly TestedCommit[];
  /** SPSA only: the tables of the parameters as they were written, and the other keys of its own. */
  readonly spsa?: {
    readonly params: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
    readonly stepPairs: number;
    readonly verify: boolean;
  };
}

export interface Test {
  readonly id: number;
  readonly name: string;
  readonly author: string;
  readonly priority: number;
  readonly state: TestState;
  readonly error: string | null;
  readonly submitted: string;
  readonly ended: string | null;
  readonly plan: TestPlan;
}

export interface TestEvent {
  readonly date: string;
  readonly by: string;
  readonly event: string;
}

const TESTS = `SELECT tests.id, tests.name, tokens.name AS author, priority, state, error, submitted,
  ended, plan FROM tests JOIN tokens ON tokens.id = token`;
const IN_TURN = "ORDER BY priority DESC, tests.id LIMIT ?";

function testsWhere(store: Store, clauses: string, ...values: readonly unknown[]): Test[] {
  return store
    .sql<Omit<Test, "plan"> & { plan: string }>(`${TESTS} WHERE ${clauses}`)
    .all(...values)
    .map((row) => ({ ...row, plan: JSON.parse(row.plan) }));
}

export function isOpen(state: TestState): boolean {
  return OPEN_STATES.some((open) => open === state);
}

export function findTest(store: Store, id: number): Test | undefined {
  return testsWhere(store, "tests.id = ?", id)[0];
}

/** The first tests of the queue that are in one of these states. */
export function testsInTurn(
  store: Store,
  states: readonly (typeof OPEN_STATES)[number][],
  count: number,
): Test[] {
  const clauses = `ended IS NULL AND state IN (SELECT value FROM json_each(?)) ${IN_TURN}`;
  return testsWhere(store, clauses, JSON.stringify(states), count);
}

export function lastEndedTests(store: Store, count: number): Test[] {
  return testsWhere(store, "ended IS NOT NULL ORDER BY ended DESC, tests.id DESC LIMIT ?", count);
}

/** The newest tests with a number below `before`, newest first. */
export function latestTests(store: Store, before: number, count: number): Test[] {
  return testsWhere(store, "tests.id < ? ORDER BY tests.id DESC LIMIT ?", before, count);
}

/** Those that are waiting or paused: all, or one member's. */
export function countWaiting(store: Store, member?: Member): number {
  const row = store
    .sql<{ tests: number }>(
      `SELECT count(*) AS tests FROM tests
       WHERE ended IS NULL AND state <> 'running' AND token = ifnull(?, token)`,
    )
    .get(member?.id ?? null);
  return row?.tests ?? 0;
}

/** The assets of the engines of the tests that may still be played. */
export function assetsOfTests(store: Store): string[] {
  return testsWhere(store, "ended IS NULL OR state = 'error'").flatMap(({ plan }) => [
    ...Object.values(plan.fixed ?? {}).flatMap((engine) =>
      "definition" in engine ? assetsOf(engine) : [],
    ),
    ...plan.stages.flatMap(({ book }) => book?.hash ?? []),
  ]);
}

export function insertTest(
  store: Store,
  { id: token }: Member,
  { name, priority, plan, file }: Pick<Test, "name" | "priority" | "plan"> & { file: string },
): number {
  const { lastInsertRowid } = store
    .sql(
      `INSERT INTO tests (uid, name, token, priority, state, submitted, plan, file)
       VALUES (?, ?, ?, ?, 'waiting', ?, ?, ?)`,
    )
    .run(plan.uid, name, token, priority, new Date().toISOString(), JSON.stringify(plan), file);
  return Number(lastInsertRowid);
}

export function setState(
  store: Store,
  id: number,
  state: TestState,
  error: string | null = null,
): void {
  store
    .sql("UPDATE tests SET state = ?, error = ?, ended = ? WHERE id = ?")
    .run(state, error, isOpen(state) ? null : new Date().toISOString(), id);
}

export function setPriority(store: Store, id: number, priority: number): void {
  store.sql("UPDATE tests SET priority = ? WHERE id = ?").run(priority, id);
}

export function fileOfTest(store: Store, id: number): string {
  return store.sql<{ file: string }>("SELECT file FROM tests WHERE id = ?").get(id)?.file ?? "";
}

export function addEvent(store: Store, test: number, { id }: Member, event: string): void {
  store
    .sql("INSERT INTO test_events VALUES (?, ?, ?, ?)")
    .run(test, id, new Date().toISOString(), event);
}

export function eventsOf(store: Store, test: number): TestEvent[] {
  return store
    .sql<TestEvent>(
      `SELECT date, name AS "by", event FROM test_events JOIN tokens ON id = token
       WHERE test = ? ORDER BY test_events.rowid`,
    )
    .all(test);
}
