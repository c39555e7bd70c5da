// A run's page as a file to send to someone: with its date, and without its author's folders.

import { homedir } from "node:os";
import { win32 } from "node:path";
import type { RunView } from "./run-view.js";

export interface ReportFile extends RunView {
  /** When the file was made. */
  readonly written: string;
}

/** The folders of an absolute path of any system, at the start of a word or of a value. */
const FOLDERS = /(?<=^|[\s"'=(,;])(?:file:\/\/)?(?:[A-Za-z]:)?[\\/](?:[^\s"'\\/,;]*[\\/])+/g;

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/**
 * Cuts each absolute path down to its base name. Inside a sentence nothing shows where a path with
 * spaces ends, so the folders of the paths that stand alone in the view are taken out first.
 */
export function pathCutter(view: RunView): (text: string) => string {
  const { settings, players } = view.report;
  // Node's functions for Windows take both separators, so they serve for a run of any system.
  const folders = textsIn([settings, players.map(({ definition }) => definition)])
    .filter((text) => win32.isAbsolute(text))
    .map((path) => win32.dirname(path));
  const known = [...new Set([...folders, process.cwd(), homedir()])]
    .filter((folder) => folder.includes(" "))
    .toSorted((a, b) => b.length - a.length);
  return (text) =>
    known
      .reduce((rest, folder) => rest.replaceAll(folder, "/folder"), text)
      .replaceAll(FOLDERS, "");
}

/** A `ReportFile` as JSON. */
export function reportJson(view: RunView, written: Date): string {
  const cut = pathCutter(view);
  const file: ReportFile = { ...view, written: written.toISOString() };
  return JSON.stringify(file, (key, value: unknown) => {
    if (typeof value !== "string") return value;
    // Even the last part of an engine's folder may be a user's name.
    return key === "cwd" ? "." : cut(value);
  });
}
