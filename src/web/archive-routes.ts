// The routes that read the database. Each request opens the database again, so its file may be
// created or replaced while the server runs.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Hono, type Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { stream } from "hono/streaming";
import { FILTER_SETTINGS, resolveFilterInTurns } from "../archive/game-filter.js";
import { exportGames } from "../export/export-games.js";
import { commaList, expected, read, table, text } from "../input/values.js";
import { RATING_SETTINGS } from "../library/database.js";
import { ratingInput } from "../results/rating-list.js";
import { summaryOf } from "../results/summary.js";
import type { Place } from "../store/finding/found-games.js";
import { findGame } from "../store/games.js";
import { findJob } from "../store/jobs.js";
import { firstPlayed } from "../store/players.js";
import { findRun, latestRuns, type Run } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { commandLine, type RunLocation } from "../system/hints.js";
import { explanationView } from "./explanation-view.js";
import { gamePage, listPlace } from "./game-views.js";
import { jobView, latestJobs } from "./job-view.js";
import { liveView } from "./live/live-view.js";
import type { RatingFits } from "./ratings/fits.js";
import { foundAt } from "./replay/found-game.js";
import { gameView } from "./replay/game-view.js";
import { COUNT, isStranger, orNotFound, withDatabase } from "./requests.js";
import { unratedRunView, withRatings } from "./run-view.js";

const PAGE_RUNS = 100;

const FILTER = table(FILTER_SETTINGS);
const RATINGS = table({ ...RATING_SETTINGS, runs: commaList(text).default([]) });
const GAME_KEY = table({ run: text, pairing: COUNT, number: COUNT });
const PAGE = table({
  ...FILTER_SETTINGS,
  after: text
    .refine((value) => /^\d{1,15}\.\d{1,15}$/.test(value), expected("a place such as 0.49"))
    .transform((value): Place => [Number.parseInt(value, 10), Number(value.replace(/.*\./, ""))])
    .optional(),
});

/** Uses the database's absolute path, so that a suggested command works in any folder. */
function locationFor(context: Context, file: string): RunLocation | null {
  return isStranger(context) ? null : { db: resolve(file) };
}

export function archiveRoutes(file: string, fits: RatingFits): Hono {
  function withRun<T>(
    context: Context,
    use: (store: Store, run: Run) => T | Promise<T>,
  ): Promise<T> {
    return withDatabase(context, file, (store) => {
      const run = orNotFound(() => findRun(store, context.req.param("run")));
      return use(store, run);
    });
  }

  function inSnapshot<T>(context: Context, use: (store: Store) => T): Promise<T> {
    return withDatabase(context, file, (store) => store.snapshot(() => use(store)));
  }

  const app = new Hono();
  app
    .get("/jobs/:job", (context) => {
      const id = orNotFound(() => read(COUNT, context.req.param("job")));
      return inSnapshot(context, (store) => {
        const job = findJob(store, id);
        if (job === undefined) throw new HTTPException(404, { message: `there is no job ${id}` });
        return context.json(jobView(store, job, locationFor(context, file)));
      });
    })
    .get("/ratings", async (context) => {
      const request = read(RATINGS, context.req.query());
      const task = await inSnapshot(context, (store) => ({
        input: ratingInput(store, request),
        firstPlayed: firstPlayed(store),
      }));
      return context.json(await fits.views.run(task));
    })
    .get("/runs", async (context) => {
      const { before } = read(table({ before: COUNT.optional() }), context.req.query());
      const lists = (store: Store): { runs: object[]; jobs: object[] } => ({
        runs: latestRuns(store, before ?? Number.MAX_SAFE_INTEGER, PAGE_RUNS + 1).map((run) =>
          summaryOf(store, run),
        ),
        jobs: before === undefined ? latestJobs(store) : [],
      });
      const { runs, jobs } = existsSync(file)
        ? await withDatabase(context, file, lists)
        : { runs: [], jobs: [] };
      return context.json({
        database: isStranger(context) ? "the database" : file,
        firstCommand: commandLine(["match", "pattern", "classic"], {
          nodes: 1000,
          sprt: "0,20",
          ...locationFor(context, file),
        }),
        runs: runs.slice(0, PAGE_RUNS),
        more: runs.length > PAGE_RUNS,
        jobs,
      });
    })
    .get("/runs/:run", async (context) => {
      const { view, toRate } = await withRun(context, (store, { id }) =>
        store.snapshot(() => unratedRunView(store, findRun(store, id), locationFor(context, file))),
      );
      return context.json(withRatings(view, toRate && (await fits.lists.run(toRate))));
    })
    .get("/runs/:run/live", (context) =>
      withRun(context, (store, run) => context.json(liveView(store, run))),
    )
    .get("/runs/:run/explanation", (context) =>
      withRun(context, async (store, run) => context.json(await explanationView(store, run))),
    )
    .get("/runs/:run/games", (context) => {
      const { after, ...filter } = read(PAGE, context.req.query());
      return withRun(context, async (store, run) =>
        context.json(await gamePage(store, run, filter, after)),
      );
    })
    .get("/runs/:run/games.pdn", async (context) => {
      const filter = read(FILTER, context.req.query());
      // A bad request is refused before the download begins.
      const id = await withRun(context, async (store, run) => {
        await resolveFilterInTurns(store, [run], filter);
        return run.id;
      });
      context.header("Content-Type", "application/x-pdn; charset=utf-8");
      context.header("Content-Disposition", `attachment; filename="run-${id}.pdn"`);
      return stream(context, (output) =>
        withRun(context, async (store, run) => {
          for (const piece of exportGames(store, [run], filter).pieces) {
            if (output.aborted) break;
            await output.write(piece);
            await setImmediate();
          }
        }),
      );
    })
    .get("/runs/:run/games/:pairing/:number/place", (context) => {
      const { pairing, number } = read(GAME_KEY, context.req.param());
      const filter = read(FILTER, context.req.query());
      return withRun(context, async (store, run) =>
        context.json(await listPlace(store, run, filter, [pairing, number])),
      );
    })
    .get("/runs/:run/games/:pairing/:number", (context) => {
      const place = read(GAME_KEY, context.req.param());
      const { fen } = read(FILTER, context.req.query());
      return withRun(context, (store, run) => {
        const game = findGame(store, { ...place, run: run.id });
        if (game === undefined)
          throw new HTTPException(404, { message: `run ${run.id} has no such game` });
        return context.json(foundAt(gameView(store, run, game), fen));
      });
    });
  return app;
}
