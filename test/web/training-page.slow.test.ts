import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withStore } from "../../src/store/store.js";
import { ownSite, PHONE, sharedBrowser, warns } from "../support/browser.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { storeTraining } from "../support/training-job.js";
import { workspace } from "../support/workspace.js";

const openPage = sharedBrowser();

/** A match of 20 pairs, in which the first engine wins so many games, and draws the others. */
async function match(db, wins) {
  const executor = stagedExecutor(4, (game) =>
    played(game, { winner: game.number < 2 * wins && game.number % 2 === 0 ? 0 : null }),
  );
  return (await stagedRun(db, { pairs: 20 }, executor)).run;
}

const storeJob = (db, fields, rounds) =>
  withStore(db, "create", (store) => storeTraining(store, fields, rounds));

const cellsOf = (page) =>
  page
    .locator(".scrolls")
    .first()
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

const lossesOf = (...values) =>
  values.map((validation, index) => ({ step: index + 1, training: 0.5, validation }));

test("a job's page is reached from the list, shows each round, and leads to its runs and back", async (context) => {
  const space = workspace();
  const { db } = space;
  const runs = { games: await match(db, 0), test: await match(db, 10), elo: await match(db, 12) };
  const job = await storeJob(db, {}, [
    {
      runs,
      file: "engines/net-1.toml",
      losses: lossesOf(0.7, 0.6, 0.625),
      output: "first words",
      verdict: "passed",
    },
    { losses: lossesOf(0.61), output: "<b>second</b> words", verdict: "no-gain" },
    {},
  ]);
  const stored = readFileSync(db);

  const page = await openPage(context, await ownSite(space));
  await page.getByRole("link", { name: "net: rounds" }).click();
  await page.getByRole("heading", { name: `Job ${job}, net: rounds interrupted` }).waitFor();
  // Scores of 62.5% and 65% are 88.7 and 107.5 Elo.
  expect(await cellsOf(page)).toEqual([
    [
      "1",
      "40",
      "0.6250",
      "passed",
      ...[/^\+88\.7 \(/, /^\+107\.5 \(/].map((elo) => expect.stringMatching(elo)),
    ],
    ["2", "-", "0.6100", "nothing learned", "-", "-"],
    ["3", "-", "-", "unfinished", "-", "-"],
  ]);
  await page.getByText("The best engine is net-1: +107.5").waitFor();
  await page.getByText("2 of 4 rounds, 1 promoted").waitFor();

  const strength = page.locator("figure", { hasText: "Elo against mine" });
  const { width } = await strength.locator(".u-over").boundingBox();
  await strength.locator(".u-over").hover({ position: { x: width - 2, y: 20 } });
  await strength.getByText(/^107\.5\d$/).waitFor();

  await page.getByText("<b>second</b> words").waitFor();
  await page.getByLabel("Round").selectOption("1");
  await page.reload();
  await page.getByText("first words").waitFor();
  await page.locator("figure", { hasText: "Loss in round 1" }).locator("canvas").waitFor();

  for (const [name, run] of [
    ["40", runs.games],
    ["passed", runs.test],
    [/^\+107/, runs.elo],
  ]) {
    await page.getByRole("link", { name, exact: true }).first().click();
    await page.getByRole("heading", { name: `Run ${run},` }).waitFor();
    await page.getByRole("link", { name: `job ${job}` }).click();
  }
  expect(readFileSync(db).equals(stored)).toBe(true);
});

test("on a phone, a failed job shows its error and the loss of a fit's best epoch, and another job is refused", async (context) => {
  const space = workspace();
  const error = `the trainer failed:\n${"Traceback".repeat(20)}`;
  await storeJob(space.db, { state: "failed", failure: error, trainer: "fit" }, [
    { losses: lossesOf(0.7, 0.6, 0.625) },
  ]);
  const site = await ownSite(space);
  const page = await openPage(context, `${site}#/jobs/1`, PHONE);
  await page.getByText("the trainer failed").waitFor();
  await page.getByText("No round has yet given a stronger engine.").waitFor();
  expect(await cellsOf(page)).toEqual([["1", "-", "0.6000", "unfinished", "-", "-"]]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.goto(`${site}#/jobs/2`);
  await warns(page, "there is no job 2");
});

test("a tuning's page shows its verification, and what follows from it", async (context) => {
  const space = workspace();
  space.write("params.toml", "[params.centre]\nstart = 0\nmin = -9\nmax = 9\n");
  const { verification } = await space.json(
    "tune spsa classic --params params.toml --pairs 4 --depth 1 --verify --sprt 0,400 --model logistic --seed 1 --concurrency 1",
  );
  const page = await openPage(context, `${await ownSite(space)}#/runs/1`);
  await page.getByRole("link", { name: "job 1" }).click();
  await page
    .getByText(`tested in run 2. ${verification.keep ? "Keep" : "Do not keep"} it`)
    .waitFor();
  expect((await cellsOf(page)).map((row) => row.slice(0, 2))).toEqual([
    ["tuning", "1"],
    ["verification", "2"],
  ]);
});
