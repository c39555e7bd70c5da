// What `publish --play` tells the site's service worker, and the names that both share with the page.

export const SERVICE_WORKER_FILE = "damarena-offline.js";

/** The start of the element by which a page names the folder with its scripts and its engine. */
export const PLAY_MARK = '<meta name="play"';

/** The folder's name has the hash of its contents, so no cache can mix files of two versions. */
export const PLAY_FOLDER_NAME = /^damarena-play-[0-9a-f]{16}$/;

/** Paths are relative to the index page. */
export interface OfflinePlan {
  /** Identifies the index page and the games that it lists. */
  readonly edition: string;
  readonly folder: string;
  /** The Subresource Integrity hash of each file in `folder`. */
  readonly hashes: Readonly<Record<string, string>>;
  /** The files that are saved at the first visit. The others are saved when they are first used. */
  readonly essential: readonly string[];
}

/** Each site on a host has its own caches. An address has no space, so no name starts another. */
export function cacheName(site: string, part: string): string {
  return `damarena ${site} ${part}`;
}

/** Adds the edition to an address, so that no cache answers with the file of an earlier one. */
export function inEdition(path: string, edition: string): string {
  return `${path}?edition=${edition}`;
}
