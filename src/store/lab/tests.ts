// Stores the tests in a lab's queue. A test is a job that has an owner (an access token), together
// with the data that the owner submitted.

import type { Commit } from "../../system/git/history.js";
import { insertJob, setJobSpec, setJobState, type Job } from "../jobs.js";
import type { Store } from "../store.js";
import type { Member } from "./tokens.js";

const OPEN_STATES = ["waiting", "running", "paused"] as const;

/** `passed` and `failed` are verdicts. `error` means that an error stopped the test's job. */
export type TestState =
  (typeof OPEN_STATES)[number] | "passed" | "failed" | "finished" | "cancelled" | "error";

/** The commit that a branch or a tag stood for when the test was submitted. */
export interface TestedCommit extends Commit {
  readonly engine: string;
  readonly revision: string;
}

export interface Test {
  /** The test's number, which is separate from its job's number. */
  readonly id: number;
  readonly job: number;
  readonly name: string;
  readonly author: string;
  readonly priority: number;
  readonly state: TestState;
  readonly error: string | null;
  readonly submitted: string;
  readonly ended: string | null;
  /** Who paused or cancelled the test, if it is in one of those states. */
  readonly stoppedBy: string | null;
  readonly commits: readonly TestedCommit[];
}

export interface TestEvent {
  readonly date: string;
  readonly by: string;
  readonly event: string;
}

/** What makes a submission safe to repeat: a key that the client chose, and a hash of the content. */
export interface Receipt {
  readonly key: string;
  readonly hash: string;
}

/** The events "paused" and "cancelled" have the names of the states that they lead to. */
const TESTS = `SELECT test AS id, job, submissions.name, tokens.name AS author, priority,
  iif(state = 'failed', 'error', ifnull(verdict, state)) AS state, failure AS error,
  started AS submitted, ended, commits,
  (SELECT actor.name FROM submission_events AS events JOIN tokens AS actor ON actor.id = events.token
   WHERE events.test = submissions.test AND event = state ORDER BY events.rowid DESC) AS stoppedBy
  FROM jobs JOIN submissions ON job = jobs.id JOIN tokens ON tokens.id = owner
  WHERE owner IS NOT NULL`;

function testsWhere(store: Store, clauses: string, ...values: readonly unknown[]): Test[] {
  return store.rows<Test>("commits", `${TESTS} AND ${clauses}`, ...values);
}

export function isOpen(state: TestState): boolean {
  return OPEN_STATES.some((open) => open === state);
}

export function findTest(store: Store, id: number): Test | undefined {
  return testsWhere(store, "test = ?", id)[0];
}

export function testOfJob(store: Store, job: number): Test | undefined {
  return testsWhere(store, "job = ?", job)[0];
}

/** The first tests of the queue that are in one of these states. */
export function testsInTurn(
  store: Store,
  states: readonly (typeof OPEN_STATES)[number][],
  count: number,
): Test[] {
  const clauses = `ended IS NULL AND jobs.state IN (SELECT value FROM json_each(?))
    ORDER BY priority DESC, jobs.id LIMIT ?`;
  return testsWhere(store, clauses, JSON.stringify(states), count);
}

export function lastEndedTests(store: Store, count: number): Test[] {
  return testsWhere(store, "ended IS NOT NULL ORDER BY ended DESC, jobs.id DESC LIMIT ?", count);
}

/** The newest tests with a number below `before`, newest first. */
export function latestTests(store: Store, before: number, count: number): Test[] {
  return testsWhere(store, "test < ? ORDER BY test DESC LIMIT ?", before, count);
}

/** The number of tests that are waiting or paused, either of one member or of all. */
export function countWaiting(store: Store, member?: Member): number {
  const query = `SELECT count(*) FROM jobs
    WHERE ended IS NULL AND state <> 'running' AND owner = ifnull(?, owner)`;
  return store.value<number>(query, member?.id ?? null) ?? 0;
}

/** Finds the test that the member submitted with this key. The key must not contain wildcards. */
export function submittedWith(
  store: Store,
  { id: owner }: Member,
  key: string,
): { readonly test: number; readonly hash: string } | undefined {
  return store
    .sql<{ test: number; hash: string }>(
      `SELECT test, substr(request, instr(request, ' ') + 1) AS hash
       FROM jobs JOIN submissions ON job = jobs.id WHERE owner = ? AND request GLOB ?`,
    )
    .get(owner, `${key} *`);
}

export interface NewTest extends Pick<Test, "name" | "priority" | "commits"> {
  readonly file: string;
  readonly receipt?: Receipt;
}

/** `jobFor` is given the test's number, which goes into the names of its runs and engines. */
export function insertTest(
  store: Store,
  { id: owner }: Member,
  { name, priority, commits, file, receipt }: NewTest,
  jobFor: (test: number) => Pick<Job, "kind" | "name" | "spec">,
): number {
  const test = (store.value<number>("SELECT max(test) FROM submissions") ?? 0) + 1;
  const request = receipt === undefined ? null : `${receipt.key} ${receipt.hash}`;
  const job = insertJob(store, { ...jobFor(test), request, owner, priority, state: "waiting" });
  store
    .sql("INSERT INTO submissions (test, job, name, commits, file) VALUES (?, ?, ?, ?, ?)")
    .run(test, job.id, name, JSON.stringify(commits), file);
  return test;
}

export function setPlan(
  store: Store,
  { id, job }: Test,
  commits: Test["commits"],
  spec: Job["spec"],
): void {
  store.sql("UPDATE submissions SET commits = ? WHERE test = ?").run(JSON.stringify(commits), id);
  setJobSpec(store, job, spec);
}

export function setState(
  store: Store,
  { id, job }: Test,
  state: TestState,
  error: string | null = null,
): void {
  if (state === "passed" || state === "failed") {
    store.sql("UPDATE submissions SET verdict = ? WHERE test = ?").run(state, id);
    setJobState(store, job, "finished");
  } else setJobState(store, job, state === "error" ? "failed" : state, error);
}

export function setPriority(store: Store, { job }: Test, priority: number): void {
  store.sql("UPDATE jobs SET priority = ? WHERE id = ?").run(priority, job);
}

export function fileOfTest(store: Store, id: number): string {
  return store.value<string>("SELECT file FROM submissions WHERE test = ?", id) ?? "";
}

export function addEvent(store: Store, test: number, { id }: Member, event: string): void {
  store
    .sql("INSERT INTO submission_events VALUES (?, ?, ?, ?)")
    .run(test, id, new Date().toISOString(), event);
}

export function eventsOf(store: Store, test: number): TestEvent[] {
  return store
    .sql<TestEvent>(
      `SELECT date, name AS "by", event FROM submission_events JOIN tokens ON id = token
       WHERE test = ? ORDER BY submission_events.rowid`,
    )
    .all(test);
}
