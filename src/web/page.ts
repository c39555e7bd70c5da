// Builds the site's only HTML page. When a server sends the page, it links to its script and
// styles. When the page is written to a file, it contains them.

import { readFileSync, statSync } from "node:fs";
import type { Run } from "../store/runs.js";
import { packageFile } from "../system/package.js";
import { reportJson } from "./report-file.js";
import type { RunView } from "./run-view.js";

function clientFile(name: "stored.js" | "main.css"): string {
  return readFileSync(packageFile(`dist/web/client/${name}`), "utf8");
}

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h2v2H0z" fill="#ecd9b9"/><path d="M1 0h1v1H0v1h1z" fill="#a67c52"/></svg>',
)}`;

function escaped(text: string): string {
  return text.replaceAll(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function page(head: string, body: string, name = "damarena"): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(name)}</title>
<link rel="icon" href="${ICON}">
${head}
</head>
<body>
<div id="app"><noscript>This page needs JavaScript.</noscript></div>
${body}
</body>
</html>
`;
}

export function sitePage(kind: "archive" | "lab"): string {
  return page(
    `<meta name="site" content="${kind}">\n<link rel="stylesheet" href="main.css">`,
    '<script src="main.js"></script>',
  );
}

const PUBLISHED_MARK = '<meta name="site" content="published">';

function withData(head: string, data: Readonly<Record<string, string>>, name?: string): string {
  // "<" is escaped, so that a name in the data cannot close the script element.
  const elements = Object.entries(data).map(
    ([id, json]) =>
      `<script type="application/json" id="${id}">${json.replaceAll("<", "\\u003c")}</script>\n`,
  );
  return page(
    `${head}<style>${clientFile("main.css")}</style>`,
    `${elements.join("")}<script>${clientFile("stored.js")}</script>`,
    name,
  );
}

/**
 * Whether a file is a report or a published page of this run. The run is identified by its start
 * time in milliseconds, because its number differs between databases.
 */
export function isPageOf(
  file: string,
  { started }: Pick<Run, "started">,
  kind: "report" | "published",
): boolean {
  try {
    const html = statSync(file).isFile() ? readFileSync(file, "utf8") : "";
    const [, json = ""] = /<script type="application\/json" id="report">([^<]*)/.exec(html) ?? [];
    const { report }: RunView = JSON.parse(json);
    return report.started === started && html.includes(PUBLISHED_MARK) === (kind === "published");
  } catch {
    return false;
  }
}

export function reportPage(view: RunView): string {
  return withData("", { report: reportJson(view, new Date()) });
}

/** Builds the index page of a published site, with the list of games embedded in it. */
export function publishedPage(
  view: RunView,
  games: readonly object[],
  event: string | null,
): string {
  const named = event === null ? "" : `<meta name="event" content="${escaped(event)}">\n`;
  return withData(
    `${PUBLISHED_MARK}\n${named}`,
    {
      report: reportJson(view, new Date()),
      games: JSON.stringify(games),
    },
    event ?? undefined,
  );
}
