import { Hono } from "hono";
import { explore, EXPLORE_SETTINGS, type Exploration } from "../analysis/explorer.js";
import { playersNamed } from "../archive/game-filter.js";
import { listOf, read, table, text } from "../input/values.js";
import { allRuns, findRun } from "../store/runs.js";
import { orNotFound, withDatabase } from "./requests.js";

export interface ExplorerView extends Exploration {
  /** The players' names in alphabetical order, up to a limit. */
  readonly players: readonly string[];
}

const MAX_PLAYERS = 1000;
const MAX_PLIES = 2000;

const MOVES = listOf(text).refine(
  (moves) => moves.length <= MAX_PLIES,
  `a game is limited to ${MAX_PLIES} plies`,
);

const REQUEST = table({ ...EXPLORE_SETTINGS, run: text.optional() });

export function explorerRoutes(file: string): Hono {
  const app = new Hono();
  app.get("/explore", (context) => {
    const { run, ...request } = read(REQUEST, context.req.query());
    read(MOVES, request.moves?.trim().split(/\s+/) ?? []);
    return withDatabase(context, file, async (store) => {
      const runs = run === undefined ? allRuns(store) : [orNotFound(() => findRun(store, run))];
      const exploration = await explore(store, runs, request);
      const { names } = playersNamed(store, runs, undefined);
      return context.json({
        ...exploration,
        players: [...names.values()].toSorted().slice(0, MAX_PLAYERS),
      } satisfies ExplorerView);
    });
  });
  return app;
}
