// The data of a run's page, as it is embedded in a standalone HTML file.

import type { RunView } from "./run-view.js";

export interface ReportFile extends RunView {
  readonly written: string;
}

/** A `ReportFile` as JSON. The view must have been read from a `PublicStore`. */
export function reportJson(view: RunView, written: Date): string {
  return JSON.stringify({ ...view, written: written.toISOString() } satisfies ReportFile);
}
