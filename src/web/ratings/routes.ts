import { Hono } from "hono";
import { commaList, read, table, text } from "../../input/values.js";
import { RATING_SETTINGS } from "../../library/database.js";
import { withDatabase } from "../requests.js";
import { ratingsView } from "./ratings-view.js";

const REQUEST = table({ ...RATING_SETTINGS, runs: commaList(text).default([]) });

export function ratingRoutes(file: string): Hono {
  const app = new Hono();
  app.get("/", (context) => {
    const request = read(REQUEST, context.req.query());
    return withDatabase(context, file, (store) =>
      context.json(store.snapshot(() => ratingsView(store, request))),
    );
  });
  return app;
}
