// Builds the site's only HTML page. A page with the engine links to its script and styles. A report
// or an event without the engine contains them.

import { readFileSync, statSync } from "node:fs";
import type { Run } from "../store/runs.js";
import { packageFile } from "../system/package.js";
import type { ListedGame } from "./published/files.js";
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

interface Code {
  readonly style: string;
  readonly script: string;
}

function linkedCode(path: string): Code {
  return {
    style: `<link rel="stylesheet" href="${path}main.css">`,
    script: `<script src="${path}main.js"></script>`,
  };
}

function embeddedCode(): Code {
  return {
    style: `<style>${clientFile("main.css")}</style>`,
    script: `<script>${clientFile("stored.js")}</script>`,
  };
}

export function sitePage(kind: "archive" | "lab", edition: string): string {
  const { style, script } = linkedCode("");
  const metas = `<meta name="site" content="${kind}">\n<meta name="edition" content="${edition}">`;
  return page(`${metas}\n${style}`, script);
}

const PUBLISHED_MARK = '<meta name="site" content="published">';
const REPORT = /<script type="application\/json" id="report">([^<]*)/;

function embedded(data: Readonly<Record<string, string>>): string {
  // "<" is escaped, so that a name in the data cannot close the script element.
  const elements = Object.entries(data).map(
    ([id, json]) =>
      `<script type="application/json" id="${id}">${json.replaceAll("<", "\\u003c")}</script>\n`,
  );
  return elements.join("");
}

/** Returns a file's text, or nothing if it cannot be read. */
function textOf(file: string): string {
  try {
    return statSync(file).isFile() ? readFileSync(file, "utf8") : "";
  } catch {
    return "";
  }
}

/** Says whether a file is a published page with a run, or one with only the engine's pages. */
export function publishedKind(file: string): "event" | "play" | undefined {
  const html = textOf(file);
  if (!html.includes(PUBLISHED_MARK)) return undefined;
  return REPORT.test(html) ? "event" : "play";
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
    const html = textOf(file);
    const [, json = ""] = REPORT.exec(html) ?? [];
    const { report }: RunView = JSON.parse(json);
    return report.started === started && html.includes(PUBLISHED_MARK) === (kind === "published");
  } catch {
    return false;
  }
}

export function reportPage(view: RunView): string {
  const { style, script } = embeddedCode();
  return page(style, embedded({ report: reportJson(view, new Date()) }) + script);
}

export interface PublishedEvent {
  readonly name: string | null;
  readonly view: RunView;
  readonly games: readonly ListedGame[];
}

interface PublishedSite {
  /** Identifies this version of the site. */
  readonly edition: string;
  readonly event: PublishedEvent | undefined;
  /** The folder with the scripts and the engine, if the site has them. */
  readonly playFolder: string | undefined;
}

/** Builds the index page of a published site. An event's report and list of games are embedded in it. */
export function publishedPage({ edition, event, playFolder }: PublishedSite): string {
  const name = event?.name ?? undefined;
  const metas = Object.entries({ edition, event: name, play: playFolder }).map(([key, value]) =>
    value === undefined ? "" : `<meta name="${key}" content="${escaped(value)}">\n`,
  );
  const data = event && {
    report: reportJson(event.view, new Date()),
    games: JSON.stringify(event.games),
  };
  const code = playFolder === undefined ? embeddedCode() : linkedCode(`${playFolder}/`);
  return page(
    `${PUBLISHED_MARK}\n${metas.join("")}${code.style}`,
    embedded(data ?? {}) + code.script,
    name,
  );
}
