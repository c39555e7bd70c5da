// One Chromium and one server for all the tests of a file. Each test gets a browser profile of its own.

import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";
import { SHIPPED_PROBLEMS } from "../../src/analysis/problems/collection.js";
import { removeScratch } from "../../src/system/busy-files.js";
import { boardView, gameOf } from "../../src/web/board-view.js";
import { openSite } from "../../src/web/server.js";
import { onPath } from "./site.js";

const CHROMIUM = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 340 } };

function siteOn(db) {
  const options = { host: "127.0.0.1", port: 0, onWarning: console.warn };
  return openSite({ ...options, db, problems: SHIPPED_PROBLEMS });
}

/** A server for one test's own database. */
export async function ownSite({ db }) {
  const site = await siteOn(db);
  onTestFinished(() => site.close());
  return site.url;
}

/** Call this at the top of a test file. Its server has no database. */
export function sharedBrowser() {
  const folder = mkdtempSync(join(tmpdir(), "damarena-"));
  let browser;
  let site;
  afterAll(async () => {
    await Promise.all([browser?.close(), site?.close()]);
    removeScratch(folder);
  });

  /**
   * A page that fails its test if it meets an error, or asks any other site for anything. An address
   * that begins with `#` is on the shared server.
   */
  return async function openPage(context, address, device = {}) {
    if (CHROMIUM === undefined)
      context.skip("the browser tests need Chromium on the PATH, or in CHROMIUM");
    browser ??= await chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-gpu", "--disable-quic"],
    });
    site ??= await siteOn(join(folder, "none.sqlite"));
    const profile = await browser.newContext({
      reducedMotion: "reduce",
      baseURL: site.url,
      ...device,
    });
    const complaints = [];
    profile.on("weberror", (error) => complaints.push(error.error().message));
    profile.on(
      "request",
      (request) =>
        /^https?:(?!..127\.0\.0\.1)/.test(request.url()) && complaints.push(request.url()),
    );
    onTestFinished(async () => {
      await profile.close();
      if (complaints.length > 0) throw new Error(complaints.join("\n"));
    });
    const page = await profile.newPage();
    await page.goto(address);
    return page;
  };
}

export const square = (page, number) => page.locator(`[data-square="${number}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const shows = (page, fen) => page.locator(`.board-area > [data-fen="${fen}"]`).waitFor();
export const says = (page, text) => page.getByRole("status").getByText(text).waitFor();
export const warns = (page, text) => page.getByRole("alert").getByText(text).waitFor();
export const movesOn = (page) => page.locator(".moves button").allTextContents();

/** Waits until the game on the page has so many plies. */
export const reaches = (page, plies) =>
  page
    .locator(".moves button")
    .nth(plies - 1)
    .waitFor();

export async function click(page, ...squares) {
  for (const number of squares) await square(page, number).click();
}

export async function type(page, move) {
  await page.getByRole("button", { name: "Hint", disabled: false }).waitFor();
  await page.getByLabel("Type a move").fill(move);
  await page.keyboard.press("Enter");
}

/** Does `action`, answers the question that it brings up, and returns that question. */
export async function answering(page, answer, action) {
  const asked = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog[answer]();
    return dialog.message();
  });
  await action();
  return asked;
}

/** Opens the page with these values in its storage, as an earlier visit left them. */
export async function withStored(page, values, address) {
  await page.evaluate((stored) => {
    sessionStorage.clear();
    for (const [key, value] of Object.entries(stored))
      localStorage.setItem(key, JSON.stringify(value));
  }, values);
  await page.goto(address);
}

export const TWO_ROUTES = "W:WK47:B5,14,19,29,31,42";

export const problemsOf = async (page, site = "/") =>
  (await (await page.request.get(`${site}engine/problems.json`)).json()).problems;

export function wrongMove({ fen, line }) {
  const { legal } = boardView(gameOf({ variant: "international", fen, moves: [] }));
  return legal.find(({ text }) => text !== line[0]).text;
}
