// The service worker of a site that `publish --play` wrote.
//
// The index page comes from the network whenever that answers, so a visitor gets a new version at
// once. Every other address names its version, so its file can always come from a cache. A worker
// takes over only when it has saved its own index page with all that this page needs.

import { GAMES_FOLDER, INDEX_FILE } from "../../published/files.js";
import {
  cacheName,
  inEdition,
  PLAY_FOLDER_NAME,
  PLAY_MARK,
  type OfflinePlan,
} from "../../published/offline-plan.js";

interface LastingEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends LastingEvent {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
}

interface Events {
  install: LastingEvent;
  activate: LastingEvent;
  fetch: FetchEvent;
  message: LastingEvent & { readonly data: string };
}

/** `publish` puts this constant before the script. */
declare const PLAN: OfflinePlan;

/** TypeScript's own types for a service worker cannot be used together with those of a page. */
declare const self: {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof Events>(name: Name, on: (event: Events[Name]) => void): void;
};

/** On a connection that is slower than this, the saved index page is shown. */
const PATIENCE_MS = 4000;

/** The statuses of a site that has been removed. Many hosts answer 403 for a folder without an index. */
const GONE = new Set([403, 404, 410]);

const SITE = self.registration.scope;
const ENGINE_CACHE = cacheName(SITE, PLAN.folder);
const EDITION_CACHE = cacheName(SITE, PLAN.edition);

/** Returns the path from the site's folder, with the query, or `undefined` outside the site. */
function pathOf(url: string): string | undefined {
  return url.startsWith(SITE) ? url.slice(SITE.length).replace(/#.*/, "") : undefined;
}

function isGame(path: string): boolean {
  return path.startsWith(`${GAMES_FOLDER}/`) && path.includes(inEdition(".js", ""));
}

/** Returns the cache for a file of this version. */
function cacheFor(path: string): string | undefined {
  if (Object.hasOwn(PLAN.hashes, path)) return ENGINE_CACHE;
  return isGame(path) && path.endsWith(PLAN.edition) ? EDITION_CACHE : undefined;
}

async function download(path: string, integrity?: string): Promise<Response> {
  const response = await fetch(SITE + path, { cache: "no-cache", integrity });
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  return response;
}

/** Saves a file of this version. The hash keeps out a file that is only partly uploaded. */
async function save(path: string): Promise<void> {
  const name = cacheFor(path);
  if (name === undefined) return;
  const cache = await caches.open(name);
  if ((await cache.match(SITE + path)) === undefined)
    await cache.put(SITE + path, await download(path, PLAN.hashes[path]));
}

/** Saves the index page, after all that it needs. */
async function saveSite(html: string): Promise<void> {
  // Three downloads at a time leave connections free for the page.
  const waiting = PLAN.essential.values();
  const work = async (): Promise<void> => {
    for (const path of waiting) await save(path);
  };
  await Promise.all([work(), work(), work()]);
  const headers = { "content-type": "text/html; charset=utf-8" };
  await (await caches.open(EDITION_CACHE)).put(SITE, new Response(html, { headers }));
}

async function install(): Promise<void> {
  const html = await (await download(inEdition(INDEX_FILE, PLAN.edition))).text();
  if (!html.includes(PLAN.edition)) throw new Error(`${INDEX_FILE} belongs to another version`);
  await saveSite(html);
  await self.skipWaiting();
}

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(cacheName(SITE, "")));
}

/** Deletes the caches of earlier versions. An open page holds a lock on those that it still needs. */
async function tidy(): Promise<void> {
  const others = (await ownCaches()).filter(
    (name) => ![ENGINE_CACHE, EDITION_CACHE].includes(name),
  );
  // The other caches may be those of the next version.
  if ((self.registration.installing ?? self.registration.waiting) !== null) return;
  for (const name of others)
    await navigator.locks.request(
      name,
      { ifAvailable: true },
      (lock) => lock && caches.delete(name),
    );
}

/**
 * Brings the caches in line with the index page that the host has sent. If the site is gone, or was
 * published again without `--play`, this worker removes itself.
 */
async function followSite(index: Response): Promise<void> {
  const html = await index.text();
  // Any other page of the host can delete these caches, so what is missing is saved again.
  if (html.includes(PLAN.edition)) await saveSite(html);
  const isGone = index.ok ? !html.includes(PLAY_MARK) : GONE.has(index.status);
  if (!isGone) return tidy();
  await self.registration.unregister();
  for (const name of await ownCaches()) await caches.delete(name);
}

async function indexPage(event: FetchEvent): Promise<Response> {
  const online = fetch(event.request, { cache: "no-cache" });
  event.waitUntil(
    online.then(
      (response) => followSite(response.clone()),
      () => {},
    ),
  );
  const saved = await caches.match(SITE, { cacheName: EDITION_CACHE });
  if (saved === undefined) return online;
  return Promise.race([
    online.then(
      (response) => (response.status < 500 ? response : saved),
      () => saved,
    ),
    new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, saved)),
  ]);
}

async function versionedFile(request: Request, path: string): Promise<Response> {
  // If the file cannot be saved, the page gets the network's own answer or error.
  await save(path).catch(() => {});
  return (await caches.match(SITE + path)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim().then(tidy)));

// The page reports what it has loaded, because its first requests do not pass through this worker.
self.addEventListener("message", (event) => event.waitUntil(save(pathOf(event.data) ?? "")));

// Other requests are left alone. They may be for other pages, or for another site in a subfolder.
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request.url);
  if (path === undefined || request.method !== "GET") return;
  const [first = "", ...rest] = path.replace(/\?.*/, "").split("/");
  if (request.mode === "navigate" && rest.length === 0 && ["", INDEX_FILE].includes(first))
    event.respondWith(indexPage(event));
  else if (PLAY_FOLDER_NAME.test(first) || isGame(path))
    event.respondWith(versionedFile(request, path));
});
