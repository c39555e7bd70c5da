// What a lab with `--public` offers to readers without a token.

import type { PresentWorker } from "../../cluster/presence.js";
import type { LabView, StageResult, StageView, TestDetails, TestView } from "../../lab/views.js";
import type { TestedCommit, TestEvent } from "../../store/lab/tests.js";
import { privateError, publicFields, type Fields } from "./fields.js";

/**
 * The routes that need no token. Each must read the database through `withDatabase`, or filter its
 * response through an allow-list.
 */
export const PUBLIC_ROUTES: ReadonlySet<string> = new Set([
  "GET /api/lab/queue",
  "GET /api/lab/tests",
  "GET /api/lab/tests/:test",
  "GET /api/runs",
  "GET /api/runs/:run",
  "GET /api/runs/:run/live",
  "GET /api/runs/:run/explanation",
  "GET /api/runs/:run/games",
  "GET /api/runs/:run/games.pdn",
  "GET /api/runs/:run/games/:pairing/:number",
  "GET /api/runs/:run/games/:pairing/:number/place",
  "GET /api/jobs/:job",
  "GET /api/explore",
  "GET /api/ratings",
]);

const commit = publicFields<TestedCommit>({
  engine: true,
  revision: true,
  commit: true,
  subject: true,
});

const stage = publicFields<StageView>({
  conditions: true,
  run: true,
  games: true,
  outcome: true,
  score: true,
  elo: true,
  sprt: true,
  summary: true,
});

const TEST_FIELDS: Fields<TestView> = {
  test: true,
  uid: true,
  job: true,
  name: true,
  author: true,
  kind: true,
  state: true,
  outcome: true,
  priority: true,
  submitted: true,
  ended: true,
  stoppedBy: true,
  // Names are safe, because a submission can give an engine only numbers, booleans and a commit.
  engines: (names) => names,
  commits: (commits) => commits.map(commit),
  runs: true,
  stages: (stages) => stages.map(stage),
  building: true,
  secondsLeft: true,
  orders: true,
  error: privateError,
  warnings: () => [],
};

export const publicTest = publicFields(TEST_FIELDS);

const event = publicFields<TestEvent>({ date: true, by: true, event: true });

// A result has only figures, and the names of engines and parameters.
const result = publicFields<StageResult>({
  run: true,
  conclusion: true,
  rows: (rows) => rows,
});

export const publicTestDetails = publicFields<TestDetails>({
  ...TEST_FIELDS,
  events: (events) => events.map(event),
  // The conclusion is safe to show, because it names only commits and engines.
  conclusion: true,
  results: (results) => results.map(result),
  // This is only a hash. No route serves the weights themselves.
  weights: true,
  file: () => "",
});

/** Replaces a worker's name with a number, because its default name is its host name. */
function numberedWorker(worker: PresentWorker, index: number): PresentWorker {
  return publicFields<PresentWorker>({
    name: () => `#${index + 1}`,
    threads: true,
    nodesPerSecond: true,
    gamesPerSecond: true,
  })(worker);
}

export const publicQueue = publicFields<LabView>({
  running: (tests) => tests.map(publicTest),
  waiting: (tests) => tests.map(publicTest),
  ended: (tests) => tests.map(publicTest),
  waitingCount: true,
  workers: (workers) => workers.map(numberedWorker),
  trouble: (trouble) => trouble && "The lab cannot play just now. The tests wait for it.",
});
