// A plain web server for files, and the two browsers in which a published site is tested. They are
// driven by Puppeteer, because Playwright cannot drive the Firefox that Debian ships.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { launch } from "puppeteer-core";
import { afterAll, onTestFinished } from "vitest";
import { onPath } from "./site.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATIENCE_MS = 120_000;

/** A name for the loopback address that Chromium does not treat as a secure context. */
export const INSECURE_HOST = "club.test";

/**
 * Serves a folder. By default browsers may keep nothing, so only a service worker works offline.
 * `missing` is the status for a file that is not there.
 */
export async function staticHost(folder, caching = "no-store", missing = 404) {
  const requests = [];
  const answer = async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(
      /\/$/,
      "/index.html",
    );
    requests.push(path);
    const body = await readFile(join(folder, path)).catch(() => undefined);
    if (body === undefined) return response.writeHead(missing).end("There is no such file.");
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    return response.writeHead(200, { "content-type": type, "cache-control": caching }).end(body);
  };
  const server = createServer((request, response) => void answer(request, response));
  const listen = (port) => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(0);
  const { port } = server.address();
  const stop = () =>
    new Promise((resolve) => {
      server.close(resolve);
      server.closeAllConnections();
    });
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${port}/`, requests, stop, start: () => listen(port) };
}

/** Neither browser uses a proxy or looks up a name, so neither can reach another machine. */
const BROWSERS = {
  Chromium: {
    executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--no-sandbox",
      "--disable-gpu",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
    ],
  },
  Firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
    },
  },
};

/** Call this at the top of a test file. One browser runs at a time, and each test has a new profile. */
export function realBrowsers() {
  let running;
  afterAll(() => running?.browser.close());

  return async function newProfile(context, name) {
    const options = BROWSERS[name];
    if (options.executablePath === undefined)
      context.skip(`the offline tests need ${name} on the PATH, or in ${name.toUpperCase()}`);
    if (running?.name !== name) {
      await running?.browser.close();
      running = { name, browser: await launch({ ...options, timeout: PATIENCE_MS }) };
    }
    const profile = await running.browser.createBrowserContext();
    const errors = [];
    onTestFinished(async () => {
      await profile.close();
      if (errors.length > 0) throw new Error(errors.join("\n"));
    });
    return async function openTab(address) {
      const page = await profile.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => errors.push(error.message));
      await page.setViewport({ width: 1200, height: 900 });
      await page.goto(address);
      return page;
    };
  };
}

/** Waits until an element has this text. If none does, the error shows the page's text. */
export async function sees(page, text, selector = "body") {
  const has = (wanted, among) =>
    [...document.querySelectorAll(among)].some(({ textContent }) => textContent.includes(wanted));
  await page.waitForFunction(has, { polling: 50 }, text, selector).catch(async (cause) => {
    const shown = await page.evaluate(() => document.body.innerText);
    throw new Error(`"${text}" is not on the page:\n${shown}`, { cause });
  });
}

/** Clicks the button or the link with this text. */
export function press(page, text) {
  return page
    .locator(`::-p-xpath(//*[self::a or self::button][normalize-space()="${text}"])`)
    .click();
}
