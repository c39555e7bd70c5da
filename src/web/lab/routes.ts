// A lab's HTTP API, and the access check that runs before all other routes of the site.

import { readFile } from "node:fs/promises";
import { Hono, type Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { latestBuildLog } from "../../engines/builds/build-commit.js";
import { read, table, wholeNumber } from "../../input/values.js";
import { catalogue } from "../../lab/catalogue.js";
import type { Lab } from "../../lab/lab.js";
import {
  checkWaitingLimit,
  applyAction,
  ACTION_NAMES,
  followBranches,
  planAgain,
  prioritise,
  PRIORITY,
  submit,
  testNumbered,
} from "../../lab/actions.js";
import { planTest } from "../../lab/test-file.js";
import { queueView, testDetails, testView, type LabView, type TestList } from "../../lab/views.js";
import { latestTests, submittedWith } from "../../store/lab/tests.js";
import { signIn, signOut } from "../../store/lab/tokens.js";
import { explained } from "../../store/errors.js";
import { messageOf } from "../../system/errors.js";
import { isLocked } from "../../system/sqlite.js";
import { publicQueue, publicTest, publicTestDetails } from "../public/lab.js";
import { COUNT, bodyOf, isStranger, orNotFound, UPLOAD_PATH } from "../requests.js";
import { Access, type AccessOptions } from "./access.js";
import {
  alreadyQueued,
  keyOf,
  plainSubmission,
  receiptOf,
  submissionWithWeights,
  uploadLimit,
  type Submission,
} from "./submission.js";

export interface Visitor {
  /** The name of the token with which the browser signed in. */
  readonly name: string | null;
  readonly public: boolean;
}

const PAGE = table({
  before: COUNT.default(Number.MAX_SAFE_INTEGER),
  limit: wholeNumber(1, 100).default(20),
});

export interface LabRoutes {
  /** Mount this at `/api`, before all other routes. */
  readonly api: Hono;
  /** Throws unless the sender of the request may read the lab. */
  readonly checkReader: (context: Context) => void;
}

export function labRoutes(
  { store, caps, scheduler, executor }: Lab,
  options: AccessOptions,
): LabRoutes {
  const access = new Access(store, options);
  const { activeTests } = scheduler;

  /** Runs `write` in a transaction, and tells the scheduler that the queue may have changed. */
  function change<T>(write: () => T): T {
    try {
      return store.write(write);
    } catch (error) {
      const described = explained(error, store.file);
      throw isLocked(error) ? new HTTPException(503, { message: messageOf(described) }) : described;
    } finally {
      scheduler.wake();
    }
  }

  function numberIn({ req }: Context): number {
    return orNotFound(() => testNumbered(store, read(COUNT, req.param("test")))).id;
  }

  function details(context: Context, id: number, status: 200 | 201 = 200): Response {
    const view = store.snapshot(() => testDetails(store, activeTests, testNumbered(store, id)));
    return context.json(isStranger(context) ? publicTestDetails(view) : view, status);
  }

  async function accept(
    context: Context,
    submissionIn: (context: Context) => Promise<Submission>,
  ): Promise<Response> {
    const member = access.author(context);
    const key = keyOf(context);
    if (key === undefined || submittedWith(store, member, key) === undefined)
      checkWaitingLimit(store, member);
    const submission = await submissionIn(context);
    const { file, priority, weights } = submission;
    const receipt = key === undefined ? undefined : receiptOf(key, submission);
    const earlier = alreadyQueued(store, member, receipt);
    if (earlier !== undefined) return details(context, earlier, 201);
    const planned = await planTest(file, caps, weights);
    // A repeated request may have been accepted while this one was being planned.
    const id = change(
      () =>
        alreadyQueued(store, member, receipt) ??
        submit(store, member, { ...planned, file, priority, receipt }),
    );
    return details(context, id, 201);
  }

  const app = new Hono();
  app
    .use(async (context, next) => {
      context.header("Cache-Control", "no-store");
      await next();
      if (context.res.status === 401) context.header("WWW-Authenticate", "Bearer");
      if (context.res.status === 429) context.header("Retry-After", "1");
    })
    .get("/lab/visitor", (context) => {
      const name = access.visitor(context)?.name ?? null;
      return context.json({ name, public: options.public } satisfies Visitor);
    })
    .use(access.guard)
    .post("/lab/sign-in", (context) => {
      const member = access.author(context);
      const cookie = change(() => signIn(store, member));
      access.setCookie(context, cookie);
      return context.json({ name: member.name, public: options.public } satisfies Visitor);
    })
    .post("/lab/sign-out", (context) => {
      access.author(context);
      change(() => signOut(store, access.cookieOf(context) ?? ""));
      access.deleteCookie(context);
      return context.json({ name: null, public: options.public } satisfies Visitor);
    })
    .get("/lab/queue", (context) => {
      const view: LabView = {
        ...store.snapshot(() => queueView(store, activeTests)),
        workers: executor.workers,
        trouble: scheduler.outage ?? null,
      };
      return context.json(isStranger(context) ? publicQueue(view) : view);
    })
    .get("/lab/catalogue", async (context) => context.json(await catalogue()))
    .get("/lab/tests", (context) => {
      const { before, limit } = read(PAGE, context.req.query());
      const list = (): TestList => {
        const tests = latestTests(store, before, limit + 1);
        const views = tests.slice(0, limit).map((test) => testView(store, activeTests, test));
        return {
          tests: isStranger(context) ? views.map(publicTest) : views,
          more: tests.length > limit,
        };
      };
      return context.json(store.snapshot(list));
    })
    .post("/lab/tests", (context) => accept(context, plainSubmission))
    .post(UPLOAD_PATH, uploadLimit, (context) => accept(context, submissionWithWeights))
    .get("/lab/tests/:test", (context) => details(context, numberIn(context)))
    .get("/lab/tests/:test/build-log", async (context) => {
      const { commits } = testNumbered(store, numberIn(context));
      const logs = commits.map(async ({ engine, commit }) => {
        const log = latestBuildLog(commit);
        const text =
          log === undefined ? "The cache has no log of this build.\n" : await readFile(log, "utf8");
        return `==== ${engine} at ${commit}\n${text}`;
      });
      return context.text((await Promise.all(logs)).join("\n"));
    })
    .post("/lab/tests/:test/priority", async (context) => {
      const [member, id] = [access.author(context), numberIn(context)];
      const { priority } = await bodyOf(context, table({ priority: PRIORITY }));
      change(() => prioritise(store, member, id, priority));
      return details(context, id);
    });
  for (const name of ACTION_NAMES) {
    app.post(`/lab/tests/:test/${name}`, async (context) => {
      const [member, id] = [access.author(context), numberIn(context)];
      const plan = name === "resume" && (await planAgain(store, testNumbered(store, id), caps));
      const hasEnded = change(() => {
        if (plan) followBranches(store, member, id, plan);
        return applyAction(store, member, id, name);
      });
      if (hasEnded) scheduler.onEnded(id);
      return details(context, id);
    });
  }
  const checkReader = (context: Context): void => {
    if (!options.public) access.member(context);
  };
  return { api: app, checkReader };
}
