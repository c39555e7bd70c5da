import { expect, test } from "vitest";
import { contentHash } from "../../src/system/content-hash.js";
import { answering, button, PHONE, sharedBrowser, warns } from "../support/browser.js";
import { BRIEF, defineFromGit, ENDLESS, gitHub, serveLab, tokenIn } from "../support/lab.js";
import { workspace } from "../support/workspace.js";
import { trainable } from "../tuning/mock-training.js";

const openPage = sharedBrowser();

async function labIn(space, flags = "") {
  const token = await tokenIn(space, "ci");
  const env = { DAMARENA_CACHE: space.path("cache") };
  return { token, lab: await serveLab(space, token, `--port 0 --concurrency 1 ${flags}`, env) };
}

async function signIn(page, token) {
  await page.getByLabel("Token").fill(token);
  await button(page, "Sign in").click();
}

const under = (page, heading) =>
  page.locator(".card", { has: page.getByRole("heading", { name: heading, exact: true }) });
const fitsWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

test("a member signs in, submits a branch from the form, sees its verdict and copies it", async (context) => {
  const space = workspace();
  const hub = gitHub(space);
  hub.push("main", "random", "Begin");
  hub.push("patch", "classic", "Search <i>deeper</i>");
  defineFromGit(space, hub.url);
  const { token, lab } = await labIn(space);
  const page = await openPage(context, lab.url);
  await signIn(page, "guess");
  await warns(page, "the token is wrong");
  await signIn(page, token);
  await page.getByRole("link", { name: "New test" }).click();

  const branches = page.getByLabel("Branch, tag or commit");
  expect([await branches.first().inputValue(), await branches.last().inputValue()]).toEqual([
    "patch",
    "main...patch",
  ]);
  await branches.first().fill("other");
  expect(await branches.last().inputValue()).toBe("main...other");
  await branches.first().fill("patch");
  await page.getByText("About 26,000 games if the lead is 0 or 5").waitFor();
  await page.getByLabel("Preset").selectOption("A large gain, by nodes");
  await page.getByRole("textbox", { name: "Nodes" }).fill("some");
  await button(page, "Submit").click();
  await warns(page, "nodes: expected a whole number");
  await page.getByRole("textbox", { name: "Nodes" }).fill("50");
  await page.getByRole("textbox", { name: "SPRT bounds" }).fill("0,100");
  await button(page, "Submit").click();

  await page.getByRole("heading", { name: "Test 1: patch passed" }).waitFor();
  await page.getByText("Search <i>deeper</i>").waitFor();
  expect(
    await page.evaluate(() => document.cookie + JSON.stringify([localStorage, sessionStorage])),
  ).not.toContain("dama_");
  await page.getByRole("link", { name: "Copy" }).click();
  expect(await page.getByRole("textbox", { name: "Nodes" }).inputValue()).toBe("50");
  await button(page, "Edit as a run file").click();
  expect(await page.getByLabel("Run file").inputValue()).toContain("mine:commit=patch");

  await page.goto(`${lab.url}/#/lab`);
  await under(page, "Finished").getByText("1. patch").waitFor();
  await space.succeed("lab revoke ci");
  await page.getByLabel("Token").waitFor();
});

test("a member uploads weights from the form, and a copy asks for them again", async (context) => {
  const space = trainable(workspace(), { upload: true });
  const token = await tokenIn(space, "ci");
  const lab = await serveLab(space, token, "--port 0 --concurrency 1", {
    DAMARENA_CACHE: space.path("cache"),
  });
  const page = await openPage(context, lab.url);
  await signIn(page, token);
  await page.getByRole("link", { name: "New test" }).click();
  await button(page, "Edit as a run file").click();
  await page.getByLabel("Run file").fill('engines = ["mine", "mine"]\nnodes = 1\npairs = 1\n');
  await page.getByLabel("Weights for the first engine").setInputFiles(space.write("new.bin", "2"));
  await button(page, "Submit").click();
  await page.getByText("The first engine has uploaded weights").waitFor();
  expect(await lab.ended(1)).toMatchObject({ state: "finished", weights: contentHash("2") });
  await page.getByRole("link", { name: "Copy" }).click();
  await page.getByLabel("choose the file again").waitFor();
});

test("the queue is live on a phone, and only a member can manage it", async (context) => {
  const { token, lab } = await labIn(workspace(), "--public");
  const page = await openPage(context, lab.url, PHONE);
  await under(page, "Workers").getByText("Threads").waitFor();
  await lab.submit({ ...ENDLESS, name: "long", sprt: "0,0.01" }, 1);
  await lab.submit({ ...BRIEF, name: "brief" });
  const running = under(page, "Running").getByRole("article", { name: "Test 1" });
  await running.getByText(/^LLR/).waitFor();
  await running.getByText(/by ci .* left/).waitFor();
  await under(page, "Waiting").getByText("2. brief").waitFor();
  expect(await page.getByRole("button").count()).toBe(0);

  await page.getByRole("link", { name: "Sign in" }).click();
  await signIn(page, token);
  await page.getByLabel("Preset").waitFor();
  expect(await fitsWidth(page)).toBe(true);
  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await under(page, "Waiting").getByRole("button", { name: "Raise priority" }).click();
  await under(page, "Finished").getByText("2. brief").waitFor();
  await button(page, "Pause").click();
  await under(page, "Waiting").getByText("paused").waitFor();
  expect(await fitsWidth(page)).toBe(true);
  expect(await answering(page, "accept", () => button(page, "Cancel").click())).toContain(
    "Cancel test 1",
  );
  await under(page, "Finished").getByText("cancelled").waitFor();
});
