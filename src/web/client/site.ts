// The kinds of site that this page can be part of. Only the first two have a server.

const KINDS = ["archive", "lab", "published", "file"] as const;

type SiteKind = (typeof KINDS)[number];

const named = document.querySelector('meta[name="site"]')?.getAttribute("content");

export const SITE: SiteKind = KINDS.find((kind) => kind === named) ?? "file";
export const HAS_SERVER = SITE === "archive" || SITE === "lab";
