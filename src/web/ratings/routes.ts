import { Hono } from "hono";
import { commaList, read, table, text } from "../../input/values.js";
import { RATING_SETTINGS } from "../../library/database.js";
import { ratingInput } from "../../results/rating-list.js";
import { firstPlayed } from "../../store/players.js";
import { withDatabase } from "../requests.js";
import type { RatingFits } from "./fits.js";

const REQUEST = table({ ...RATING_SETTINGS, runs: commaList(text).default([]) });

export function ratingRoutes(file: string, fits: RatingFits): Hono {
  const app = new Hono();
  app.get("/", async (context) => {
    const request = read(REQUEST, context.req.query());
    const task = await withDatabase(context, file, (store) =>
      store.snapshot(() => ({
        input: ratingInput(store, request),
        firstPlayed: firstPlayed(store),
      })),
    );
    return context.json(await fits.view(task));
  });
  return app;
}
