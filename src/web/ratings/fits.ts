// Fits ratings on background threads, so that the server keeps handling requests and signals.

import { HTTPException } from "hono/http-exception";
import type { RatingInput, RatingList } from "../../results/rating-list.js";
import { BackgroundThread } from "../../system/pool/background-thread.js";
import type { RatingsTask, RatingsView } from "./ratings-view.js";

/** Each kind of page has its own thread, so that a slow fit of all runs does not delay a run's page. */
export class RatingFits {
  private readonly views = new BackgroundThread<RatingsTask, RatingsView>(
    "dist/web/ratings/view-worker.js",
  );
  private readonly lists = new BackgroundThread<RatingInput, RatingList>(
    "dist/web/ratings/list-worker.js",
  );
  private closed = false;

  view(task: RatingsTask): Promise<RatingsView> {
    return this.unlessClosed(this.views.run(task));
  }

  list(input: RatingInput): Promise<RatingList> {
    return this.unlessClosed(this.lists.run(input));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.views.close(), this.lists.close()]);
  }

  private unlessClosed<T>(fit: Promise<T>): Promise<T> {
    return fit.catch((error: unknown) => {
      throw this.closed ? new HTTPException(503, { message: "the server is stopping" }) : error;
    });
  }
}
