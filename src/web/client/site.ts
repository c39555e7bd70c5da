// The ways in which this page can be hosted: by `serve` ("archive"), by `lab serve`, as a published
// folder, or as a report file. Only the first two have a server.

const KINDS = ["archive", "lab", "published", "file"] as const;

type SiteKind = (typeof KINDS)[number];

function meta(name: string): string | undefined {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? undefined;
}

export const SITE: SiteKind = KINDS.find((kind) => kind === meta("site")) ?? "file";
export const HAS_SERVER = SITE === "archive" || SITE === "lab";

/** The name of a published event, if it has one. */
export const EVENT = meta("event");

/** Identifies the version of a published site, or of a server's code. */
export const EDITION = meta("edition") ?? "";

/** The folder with the engine's files, on a published site that has them. */
export const PLAY_FOLDER = meta("play") ?? "";
