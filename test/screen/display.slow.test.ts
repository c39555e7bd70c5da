import { join } from "node:path";
import { expect, test } from "vitest";
import { progressLines } from "../../src/cli/text/progress.js";
import { runGauntlet } from "../../src/index.js";
import { button, ownSite, sharedBrowser } from "../support/browser.js";
import { serveLab, tokenIn } from "../support/lab.js";
import { ROOT, until, workspace } from "../support/workspace.js";

const openPage = sharedBrowser();
const TEST = "--nodes 100 --sprt 0,100 --seed 1 --screen";

test("a gauntlet shows the quick games of a pairing that has no full-limit games", async (context) => {
  const space = workspace();
  const stdout = await space.succeed(`gauntlet material classic random ${TEST}`);
  expect(stdout).toMatch(/Screen +\d+ quick games\nGames/);
  expect(stdout).toMatch(/material vs classic +\d+ quick games +- +screened out/);
  expect(stdout).not.toContain("Cross table");

  const page = await openPage(context, `${await ownSite(space)}#/runs/1`);
  await page.getByText("Phases", { exact: true }).waitFor();
  expect(await page.locator("main").textContent()).not.toMatch(/no data|too few complete pairs/);
});

// A command prints no progress in its first second, so this test reads each update from the hook.
test("a gauntlet's progress counts the quick games while a screen is open", async () => {
  const updates = [];
  await runGauntlet({
    candidate: "material",
    opponents: ["classic", "random"],
    nodes: 100,
    sprt: { elo0: 0, elo1: 100 },
    seed: 1,
    screen: true,
    db: workspace().db,
    onProgress: (progress) => void updates.push(progress),
  });
  const [first, last] = [updates[0], updates.at(-1)];
  expect(progressLines(first, false)).toEqual(["Screen: 0 quick games", "0 games"]);
  expect(progressLines(last, false)).toEqual([expect.stringMatching(/^20 games/)]);
  // The updates in between depend on the machine's speed.
  const report = { ...last.report, screen: { ...last.report.screen, verdict: null } };
  expect(progressLines({ ...last, report }, false)[0]).toBe("Screen: 80 quick games");
});

test("no phase is named if only one engine gives scores", async () => {
  const engine = join(ROOT, "test/support/flawed-engine.js");
  const engines = [`${engine}:belowPieces=41,scores=false,name=new`, engine];
  const { pairings } = await workspace().json(["match", ...engines, ...TEST.split(" ")]);
  expect(pairings[0].screen).toMatchObject({ verdict: "screened-out", gains: null, phase: null });
});

test("a book of endings does not show that the engines play alike before the ending", async () => {
  const space = workspace();
  const match = `match classic:king=50,name=new classic ${TEST} --sprt 0,30 --book ending`;
  expect((await space.succeed(match)).replaceAll("\n", " ")).not.toContain("play alike");
  expect((await space.json("report")).pairings[0].screen.start).toBe("ending");
});

test("a lab shows the progress of a screen, which can be paused and resumed", async () => {
  const space = workspace();
  const lab = await serveLab(space, await tokenIn(space, "ann"));
  const settings = { nodes: 100, sprt: "0,0.01", screen: true };
  const engines = ["classic:noise=5,name=new", "classic"];
  const { test: number } = await lab.submit({ engines, ...settings });
  const quickGames = async () => Number.parseInt((await lab.test(number)).stages[0].summary);
  await until(async () => (await quickGames()) > 0);
  await lab.change(`tests/${number}/pause`);
  expect((await lab.command("list")).stdout).toMatch(/paused .* \d+ quick games/);
  expect((await lab.command(`show ${number}`)).stdout).toContain("SPRT [0, 0.01] with a screen");
  const before = await quickGames();
  await lab.change(`tests/${number}/resume`);
  await until(async () => (await quickGames()) > before);
});

test("the lab's form submits a stage with a screen", async (context) => {
  const space = workspace();
  const token = await tokenIn(space, "ann");
  const lab = await serveLab(space, token);
  const page = await openPage(context, `${lab.url}/#/lab/new`, {
    viewport: { width: 360, height: 700 },
  });
  await page.locator("input[type=password]").fill(token);
  await page.keyboard.press("Enter");
  await page.getByLabel("Preset").selectOption("A large gain, by nodes");
  await page.getByLabel("Options").first().fill("name=new");
  await page.getByLabel("Screen").selectOption("on");
  await button(page, "Submit").click();
  await page.getByText("nodes=10000, SPRT [0, 20] with a screen").first().waitFor();
  expect((await lab.test(1)).file).toContain("screen = true");
});
