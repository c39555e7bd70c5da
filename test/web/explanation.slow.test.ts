import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ownSite, PHONE, sharedBrowser } from "../support/browser.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

test("a run's page and its report explain it, and a turning point leads to its position", async (context) => {
  const space = workspace();
  await space.succeed(
    "match classic classic:tc=0.02,name=<i>hurried --time-margin 600 --nodes 5000 --pairs 20 --resign --seed 1 --concurrency 1",
  );
  const { findings, pairings } = await space.json("explain");
  const [point] = pairings[0].turningPoints;
  await space.succeed("report --html run.html");

  const linksAt = async (address) => {
    const page = await openPage(context, address, PHONE);
    await page.getByText(findings[0].text).waitFor();
    await page.getByText("The figures behind this").click();
    await page.getByText("What adjudication would have saved").waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
      PHONE.viewport.width,
    );
    return page.locator(".explained a");
  };
  expect(await (await linksAt(pathToFileURL(space.path("run.html")).href)).count()).toBe(0);

  const links = await linksAt(`${await ownSite(space)}#/runs/1`);
  await links.filter({ hasText: point.move }).first().click();
  await links.page().locator(`[data-fen="${point.fen}"]`).waitFor();
});
