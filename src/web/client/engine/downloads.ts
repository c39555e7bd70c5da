// Fetches the files of `web/engine-files.ts`. Each is fetched once, unless that fails.

import type { Problem } from "../../../analysis/problems/problem.js";
import { ENGINES_PATH, PROBLEMS_PATH, type EngineList } from "../../engine-files.js";

const downloads = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();

async function fetchBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const unreachable = (): never => {
    throw new Error(`The server does not answer, so ${path} cannot be loaded.`);
  };
  const response = await fetch(path).catch(unreachable);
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

async function jsonAt<T>(path: string): Promise<T> {
  return JSON.parse(new TextDecoder().decode(await fileAt(path)));
}

export function loadEngineList(): Promise<EngineList> {
  return jsonAt(ENGINES_PATH);
}

export function loadProblems(): Promise<{ problems: readonly Problem[] }> {
  return jsonAt(PROBLEMS_PATH);
}
