// Fits ratings on background threads, so that the server keeps handling requests and signals.

import type { RatingInput, RatingList } from "../../results/rating-list.js";
import { BackgroundThread } from "../../system/pool/background-thread.js";
import type { RatingsTask, RatingsView } from "./ratings-view.js";

/** Each kind of page has its own thread, so that a slow fit of all runs does not delay a run's page. */
export class RatingFits {
  readonly views = new BackgroundThread<RatingsTask, RatingsView>(
    "dist/web/ratings/view-worker.js",
  );
  readonly lists = new BackgroundThread<RatingInput, RatingList>("dist/web/ratings/list-worker.js");

  async close(): Promise<void> {
    await Promise.all([this.views.close(), this.lists.close()]);
  }
}
