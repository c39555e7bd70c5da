import { once } from "node:events";
import { renameSync } from "node:fs";
import { createServer, connect } from "node:net";
import { stringify } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { contentHash } from "../../src/system/content-hash.js";
import { button, PHONE, sharedBrowser, warns } from "../support/browser.js";
import { BRIEF, defineFromGit, ENDLESS, gitHub, serveLab, tokenIn } from "../support/lab.js";
import { until, workspace } from "../support/workspace.js";
import { trainable } from "../tuning/mock-training.js";

const openPage = sharedBrowser();

/** Starts a lab, and opens its page at `address` as the member "ci". */
async function memberAt(context, address, { space = workspace(), device = {} } = {}) {
  const token = await tokenIn(space, "ci");
  const start = (port = "0") =>
    serveLab(space, token, `--port ${port} --concurrency 1 --public`, {
      DAMARENA_CACHE: space.path("cache"),
    });
  const lab = await start();
  const page = await openPage(context, "about:blank", device);
  const headers = { Authorization: `Bearer ${token}` };
  await page.request.post(`${lab.url}/api/lab/sign-in`, { headers });
  await page.goto(`${lab.url}/#/${address}`);
  return { space, lab, page, restart: () => start(lab.port) };
}

const row = (page, number) => page.getByRole("article", { name: `Test ${number}` });
const field = (page, name) => page.getByRole("textbox", { name, exact: true }).first();
const testsOf = async (lab) => (await lab.call("lab/tests")).tests.toReversed();

const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1;
  });

/** Lets the lab accept the next submission, and loses its answer. */
const loseAnswer = (page) =>
  page.route("**/api/lab/tests", (route) => route.fetch().then(() => route.abort()), { times: 1 });

test.for([
  ["click", {}, (page, x, y) => page.mouse.click(x, y)],
  ["tap", PHONE, (page, x, y) => page.touchscreen.tap(x, y)],
])(
  "a quick second %s does not reach the test that has moved under the pointer",
  async ([, device, press], context) => {
    const { lab, page } = await memberAt(context, "lab", { device });
    for (const number of [1, 2]) {
      await lab.submit({ ...ENDLESS, name: "same" }, 1);
      await lab.change(`tests/${number}/pause`);
    }
    await row(page, 2).getByText("paused").waitFor();
    // The page's clock stands still, so that the second press is quick on a busy machine too.
    await page.clock.setFixedTime(0);
    const raise = row(page, 2).getByRole("button", { name: "Raise priority" });
    await raise.scrollIntoViewIfNeeded();
    const { x, y } = await raise.boundingBox();
    await press(page, x + 9, y + 9);
    await row(page, 2).getByText("priority 2").waitFor();
    const sent = [];
    page.on("request", (request) => request.method() === "POST" && sent.push(request.url()));
    const other = row(page, 1).getByRole("button", { name: "Raise priority" });
    const moved = await other.boundingBox();
    await page.evaluate((distance) => scrollBy(0, distance), moved.y - y);
    await press(page, x + 9, y + 9);
    await page.waitForResponse("**/api/lab/queue");
    expect(sent).toEqual([]);

    await page.clock.setFixedTime(5000);
    await press(page, x + 9, y + 9);
    await row(page, 1).getByText("priority 2").waitFor();
  },
);

test("a click does not open a new run that has just pushed another from under the pointer", async (context) => {
  const { lab, page } = await memberAt(context, "runs");
  await lab.submit({ ...BRIEF, name: "same" });
  await lab.ended(1);
  await page.getByText("finished").waitFor();
  await page.clock.setFixedTime(0);
  await page.getByRole("link", { name: "same-1" }).hover();
  await lab.submit({ ...BRIEF, name: "same" });
  await lab.ended(2);
  await page.getByText("finished").nth(1).waitFor();
  const newer = page.getByRole("link", { name: "same-2" });
  await newer.click();
  expect(await page.evaluate(() => location.hash)).toBe("#/runs");
  await page.clock.setFixedTime(5000);
  await newer.click();
  await page.getByRole("heading", { name: "Run 2" }).waitFor();
});

test("the form queues a test once, whatever happens to the answer", async (context) => {
  const { lab, page } = await memberAt(context, "lab/new");
  await field(page, "Options").fill("noise=10");
  await loseAnswer(page);
  await button(page, "Submit").click();
  await button(page, "Try again").click();
  await page.getByRole("heading", { name: "Test 1:" }).waitFor();

  await page.goBack();
  await loseAnswer(page);
  await button(page, "Submit").click();
  await warns(page, "does not answer");
  await page.reload();
  await field(page, "Name").fill("edited");
  await button(page, "Submit").click();
  await warns(page, "already queued as test 2");
  expect(await testsOf(lab)).toHaveLength(2);

  const held = {};
  await page.route("**/api/lab/tests", (route) => (held.route = route), { times: 1 });
  await button(page, "Submit").click();
  await until(() => held.route);
  expect(await field(page, "Name").isEditable()).toBe(false);
  await held.route.continue();
  await page.getByRole("heading", { name: "Test 3: edited" }).waitFor();
  expect(await testsOf(lab)).toHaveLength(3);
});

test("submissions with one key are one test, even if they arrive together", async () => {
  const space = workspace();
  const [token, colleague] = [await tokenIn(space, "ci"), await tokenIn(space, "colleague")];
  const lab = await serveLab(space, token, "--port 0 --concurrency 1");
  const submit = (settings, key, as = token) =>
    lab.call(
      "lab/tests",
      { file: stringify(settings) },
      { Authorization: `Bearer ${as}`, "Idempotency-Key": key },
    );
  const both = await Promise.all([submit(BRIEF, "a"), submit(BRIEF, "a")]);
  expect(both.map((answer) => answer.test)).toEqual([1, 1]);
  expect(await submit(ENDLESS, "a")).toMatchObject({ status: 409 });
  expect(await submit(BRIEF, "a", colleague)).toMatchObject({ test: 2 });
  expect(await submit(BRIEF, "*")).toMatchObject({ status: 400 });
});

test("lab submit repeats a submission whose answer was lost, and it is queued once", async () => {
  const space = workspace();
  const token = await tokenIn(space, "ci");
  const lab = await serveLab(space, token, "--port 0 --concurrency 1");
  let connections = 0;
  const proxy = createServer((client) => {
    const server = client.pipe(connect(Number(lab.port), "127.0.0.1"));
    for (const socket of [client, server]) socket.on("error", () => {});
    if (connections++ === 0) server.once("data", () => client.destroy());
    else server.pipe(client);
  });
  onTestFinished(() => void proxy.close());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  space.write("test.toml", stringify(BRIEF));
  const command = `lab submit test.toml --to http://127.0.0.1:${proxy.address().port}`;
  const { stdout, stderr } = await space.run(command, { env: { DAMARENA_TOKEN: token } });
  expect(stdout, stderr).toContain("Test 1 ");
  expect(connections).toBe(2);
  expect(await testsOf(lab)).toHaveLength(1);
});

test("a test says who cancelled it, apart from who submitted it", async (context) => {
  const { space, lab, page } = await memberAt(context, "lab");
  await lab.submit(ENDLESS);
  await lab.command("cancel 1", await tokenIn(space, "colleague"));
  await row(page, 1)
    .getByText(/^submitted by ci on [\d :-]+ · ended on [\d :-]+$/)
    .waitFor();
  expect(await row(page, 1).getByRole("heading").textContent()).toContain("cancelled by colleague");
  expect((await lab.command("show 1")).stdout).toContain("cancelled by colleague.");
});

test("the form keeps its input, fits a value to its limit, and shows its error in view", async (context) => {
  const space = trainable(workspace(), { upload: true });
  const { lab, page } = await memberAt(context, "lab/new", { space, device: PHONE });
  await page.getByLabel("Limit").first().selectOption("depth");
  await page.getByLabel("Length").first().selectOption("games");
  expect(await field(page, "Depth").inputValue()).toMatch(/^\d+$/);
  expect(await field(page, "Games").inputValue()).toMatch(/^\d+$/);
  await field(page, "Depth").fill("deep");
  await field(page, "Name").fill("kept");
  await field(page, "Name").press("Enter");
  await warns(page, "depth: expected");
  await expect.poll(() => isInView(page.getByRole("alert"))).toBe(true);
  expect(await page.locator(":focus").inputValue()).toBe("kept");
  await page.reload();
  expect(await field(page, "Name").inputValue()).toBe("kept");

  await button(page, "Edit as a run file").click();
  await page.getByLabel("Run file").fill('engines = ["mine", "mine"]\nnodes = 1\npairs = 1\n');
  await page.getByLabel("Weights for the first engine").setInputFiles(space.write("new.bin", "2"));
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByRole("heading", { name: "Runs", exact: true }).waitFor();
  await page.goBack();
  await button(page, "Submit").click();
  await page.getByRole("heading", { name: "Test 1:" }).waitFor();
  expect(await lab.test(1)).toMatchObject({ weights: contentHash("2") });
  await page.goBack();
  await page.reload();
  await page.getByLabel("choose the file again").waitFor();
});

test("the form for a new game keeps its input too", async (context) => {
  const page = await openPage(context, "#/play");
  await field(page, "FEN").fill("W:W31:B20");
  await page.getByLabel("You play").selectOption("black");
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByRole("heading", { name: "Runs", exact: true }).waitFor();
  await page.goBack();
  expect(await field(page, "FEN").inputValue()).toBe("W:W31:B20");
  expect(await page.getByLabel("You play").inputValue()).toBe("black");
});

test("the form shows an unreachable repository, and Resume builds a branch that was repaired", async (context) => {
  const space = workspace();
  const hub = gitHub(space);
  hub.push("main", "random", "Begin");
  const broken = hub.push("patch", "broken", "Break the build");
  defineFromGit(space, hub.url);
  renameSync(space.path("hub.git"), space.path("away.git"));
  const { lab, page } = await memberAt(context, "lab/new", { space });
  await warns(page, /^mine .*its repository/);
  expect(await page.getByLabel("Engine").first().inputValue()).toBe("mine");
  renameSync(space.path("away.git"), space.path("hub.git"));
  await button(page, "Try again").click();
  const branch = page.getByLabel("Branch, tag or commit").first();
  await expect.poll(() => branch.inputValue()).toBe("patch");

  await lab.submit({ ...BRIEF, engines: ["mine:commit=patch", "random"] });
  expect(await lab.ended(1)).toMatchObject({ state: "error", commits: [{ commit: broken }] });
  const repaired = hub.push("patch", "classic", "Repair the build");
  await page.goto(`${lab.url}/#/lab/1`);
  await button(page, "Resume").click();
  await page
    .getByText(`moved patch from ${broken.slice(0, 8)} to ${repaired.slice(0, 8)}`)
    .waitFor();
  expect(await lab.ended(1)).toMatchObject({ state: "finished", commits: [{ commit: repaired }] });
});

test("a gauntlet and a tuning show their results, and the tuning leads to its verification", async (context) => {
  const { lab, page } = await memberAt(context, "lab/1");
  await lab.submit({ ...BRIEF, kind: "gauntlet", engines: ["classic", "random", "material"] });
  const params = { centre: { start: 0, min: -20, max: 20 } };
  const engines = ["classic:noise=900"];
  await lab.submit({ ...BRIEF, kind: "spsa", engines, params, verify: true, sprt: "0,100" });
  await page.getByRole("row", { name: "classic vs material" }).waitFor();
  const [tuning, verification] = (await lab.ended(2)).runs;
  const forStranger = await lab.call("lab/tests/2", undefined, {});
  expect(forStranger.results).toMatchObject([{ run: tuning }]);
  expect(JSON.stringify(forStranger.json)).not.toContain("classic-tuned-2.toml");

  await page.goto(`${lab.url}/#/lab`);
  await row(page, 1)
    .getByText(/classic scores [\d.]+%/)
    .waitFor();
  await page.goto(`${lab.url}/#/lab/2`);
  await page.getByRole("row", { name: "centre 0" }).waitFor();
  await page.getByText("classic-tuned-2").waitFor();
  await page.getByRole("link", { name: `Run ${tuning}` }).click();
  await page.getByText(/keep it: it has/i).waitFor();
  await page.getByRole("link", { name: `Run ${verification}` }).click();
  await page.getByRole("heading", { name: `Run ${verification}` }).waitFor();
  await page.getByRole("link", { name: `run ${tuning}` }).waitFor();
});

test("no page looks live while the lab is down, and no error outlasts its return", async (context) => {
  const { lab, page, restart } = await memberAt(context, "lab", { device: PHONE });
  await lab.submit({ ...ENDLESS, depth: 9 });
  await row(page, 1).getByText(/left/).waitFor();
  const run = await page.context().newPage();
  await run.goto(`${lab.url}/#/runs/1`);
  await run.locator(".live-boards section").first().waitFor();
  await run.getByRole("heading", { name: "Engines" }).scrollIntoViewIfNeeded();
  lab.child.kill("SIGKILL");
  await lab.done;

  await warns(run, "The server does not answer");
  expect(await isInView(run.getByRole("alert"))).toBe(true);
  await run.getByRole("heading", { name: "Last seen being played" }).waitFor();
  expect(await run.getByText("still being played").isVisible()).toBe(false);
  await warns(page, "The server does not answer");
  expect(await page.getByRole("alert").textContent()).not.toContain("damarena serve");
  expect(await row(page, 1).getByText(/left/).isVisible()).toBe(false);
  await button(page, "Pause").click();
  await row(page, 1).getByRole("alert").waitFor();

  await restart();
  for (const open of [page, run]) await expect.poll(() => open.getByRole("alert").count()).toBe(0);
  await run.getByText("still being played").waitFor();
});

test("a server that keeps a request waiting counts as lost until it answers", async (context) => {
  const { page } = await memberAt(context, "lab");
  await page.getByRole("heading", { name: "Workers" }).waitFor();
  await page.clock.install();
  const held = [];
  await page.route("**/api/lab/queue", (route) => held.push(route), { times: 1 });
  await until(() => held.length > 0);
  await page.clock.fastForward(60_000);
  await warns(page, "The server does not answer");
  expect(await isInView(page.getByRole("alert"))).toBe(true);
  await held[0].continue();
  await page.getByRole("alert").waitFor({ state: "detached" });
});
