// Fetches the files of `web/engine-files.ts`. Each is fetched once, unless that fails.

import type { Problem } from "../../../analysis/problems/problem.js";
import { InputError } from "../../../system/errors.js";
import {
  ENGINES_PATH,
  OTHER_EDITION,
  PROBLEMS_PATH,
  TABLES_PATH,
  WEIGHTS_PATH,
  type EngineList,
} from "../../engine-files.js";
import { inEdition } from "../../published/offline-plan.js";
import { EDITION, HAS_SERVER, PLAY_FOLDER, SITE } from "../site.js";

/** The window event that is sent when the download of an endgame table starts. */
export const TABLE_REQUESTED = "tablerequested";

const PAUSE_MS = 300;

const downloads = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();

/** The address names the page's version, so that the page never gets a file of another one. */
export function addressOf(path: string): string {
  return HAS_SERVER ? inEdition(path, EDITION) : `${PLAY_FOLDER}/${path}`;
}

function whyUnreachable(path: string): string {
  if (location.protocol === "file:")
    return "This page needs a web server, because a browser does not load an engine from a disk. Copy the site's folder to a web host.";
  if (SITE === "published" && path.startsWith(WEIGHTS_PATH))
    return "The site cannot be reached, and the engine's network for this variant is not saved on this device. Use the variant once while you are online.";
  return `The server does not answer, so ${path} cannot be loaded.`;
}

async function fetchBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const unreachable = (): never => {
    throw new Error(whyUnreachable(path));
  };
  if (path.startsWith(TABLES_PATH)) dispatchEvent(new Event(TABLE_REQUESTED));
  const response = await fetch(addressOf(path)).catch(unreachable);
  if (response.status === OTHER_EDITION && HAS_SERVER)
    throw new InputError("The server now has another version of damarena, so reload the page.");
  if (response.status === 404 && SITE === "published")
    throw new Error(
      `The file ${path} is missing. The site may have been updated, so reload the page.`,
    );
  if (!response.ok)
    throw new Error(`The file ${path} cannot be loaded (status ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer().catch(unreachable));
}

/** Makes the next `fileAt` download the file again. */
export function forgetFile(path: string): void {
  downloads.delete(path);
}

export function fileAt(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const download =
    downloads.get(path) ??
    fetchBytes(path).catch((error: unknown) => {
      forgetFile(path);
      throw error;
    });
  downloads.set(path, download);
  return download;
}

/** Resolves when the page has downloaded nothing for a moment. One download often leads to the next. */
export async function downloadsPaused(): Promise<void> {
  for (let count = -1; count < downloads.size;) {
    count = downloads.size;
    await Promise.allSettled(downloads.values());
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

async function jsonAt<T>(path: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await fileAt(path)));
}

export function loadEngineList(): Promise<EngineList> {
  return jsonAt(ENGINES_PATH);
}

export function loadProblems(): Promise<{ problems: readonly Problem[] }> {
  return jsonAt(PROBLEMS_PATH);
}
