// The ways in which this page can be hosted: by `serve` ("archive"), by `lab serve`, as a published
// folder, or as a report file. Only the first two have a server.

const KINDS = ["archive", "lab", "published", "file"] as const;

type SiteKind = (typeof KINDS)[number];

const named = document.querySelector('meta[name="site"]')?.getAttribute("content");

export const SITE: SiteKind = KINDS.find((kind) => kind === named) ?? "file";
export const HAS_SERVER = SITE === "archive" || SITE === "lab";

/** The name of a published event, if it has one. */
export const EVENT =
  document.querySelector('meta[name="event"]')?.getAttribute("content") ?? undefined;
