import { readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { define } from "../support/engines.js";
import { BRIEF, defineFromGit, ENDLESS, gitHub, serveLab, tokenIn } from "../support/lab.js";
import { workspace } from "../support/workspace.js";
import { COMMAND, plan, trainable, trainerCalls } from "../tuning/mock-training.js";

const FLAGS = "--port 0 --concurrency 1 --public";

test("a lab trains with the trainer of its own definition, under a name of its own", async () => {
  const space = trainable(workspace());
  plan(space, "2");
  const lab = await serveLab(space, await tokenIn(space, "ci"), FLAGS);
  const settings = { rounds: 1, games: 20, nodes: 1, sprt: "0,100", "elo-pairs": 6, seed: 1 };
  await lab.submit({ kind: "rounds", name: "../up", engines: ["mine"], ...settings });

  const ended = await lab.ended(1);
  expect(ended).toMatchObject({
    kind: "rounds",
    state: "finished",
    outcome: null,
    runs: [1, 2, 3],
  });
  expect(ended.conclusion).toContain("The best engine is mine-tuned-1-1");
  expect(trainerCalls(space)).toHaveLength(1);
  expect(readdirSync(space.path("engines"))).toContain("mine-tuned-1-1.toml");
  expect(JSON.stringify(space.query("SELECT * FROM jobs"))).not.toContain("train.mjs");

  const { training } = await lab.call(`jobs/${ended.job}`, undefined, {});
  expect(training.rounds).toMatchObject([
    { verdict: "passed", file: "mine-tuned-1-1.toml", output: null },
  ]);

  trainable(space, null);
  expect((await lab.submit({ kind: "rounds", engines: ["mine"] })).error).toContain(
    "no [training] table",
  );
});

test("a lab bisects between two pushed commits, and strangers get the culprit's hash", async () => {
  const space = workspace();
  const hub = gitHub(space);
  const good = hub.push("main", "classic", "Begin");
  const culprit = hub.push("main", "random", "Guess");
  hub.push("main", "random", "Tidy");
  defineFromGit(space, hub.url);
  const lab = await serveLab(space, await tokenIn(space, "ci"), FLAGS);
  const bisection = { kind: "bisect", engines: ["mine"], depth: 2, loss: 100, confidence: 80 };
  expect((await lab.submit({ ...bisection, good: "main", bad: good })).error).toContain(
    "must come after",
  );
  expect((await lab.submit({ ...bisection, good: "--output=x" })).error).toContain(
    "unknown branch",
  );

  await lab.submit({ ...bisection, good });
  const ended = await lab.ended(1);
  expect(ended).toMatchObject({ kind: "bisect", state: "finished", error: null });
  expect(ended.conclusion).toMatch(new RegExp(`lost in ${culprit.slice(0, 7)}\\w* \\(Guess\\)`));
  const { conclusion, runs } = await lab.call(`jobs/${ended.job}`, undefined, {});
  expect(conclusion.text).toMatch(new RegExp(`lost in ${culprit.slice(0, 7)}\\w*\\. `));
  expect(runs.map(({ run }) => run)).toEqual(ended.runs);
});

/** Submits a test that waits behind an endless one while `edit` changes the lab's files. */
async function editedWhileWaiting(space, settings, edit) {
  const lab = await serveLab(space, await tokenIn(space, "ci"), FLAGS);
  space.write("openings/own.pdn", "1. 32-28 19-23 *\n1. 33-28 18-23 *\n1. 31-27 17-21 *\n");
  await lab.submit({ ...BRIEF, name: "old" });
  await lab.ended(1);
  await lab.submit(ENDLESS, 1);
  expect(await lab.submit({ ...settings, book: "own" })).toMatchObject({ state: "waiting" });
  rmSync(space.path("openings/own.pdn"));
  edit();
  // Deleting a run also deletes the stored books and engines that nothing needs.
  await space.succeed("runs delete 1");
  await lab.change("tests/2/cancel");
  return lab.ended(3);
}

test("a bisection plays the engine and the book that were submitted", async () => {
  const space = workspace();
  const hub = gitHub(space);
  const good = hub.push("main", "classic", "Begin");
  hub.push("main", "random", "Guess");
  defineFromGit(space, hub.url);
  const bisection = { kind: "bisect", engines: ["mine"], depth: 2, loss: 100, confidence: 80 };
  const ended = await editedWhileWaiting(space, { ...bisection, good, "book-plies": 2 }, () =>
    define(space, "mine", { protocol: "hub", repository: hub.url, command: "missing" }),
  );
  expect(ended).toMatchObject({ state: "finished", error: null });
  expect(ended.conclusion).toContain("(Guess)");
});

test("a test of an engine from git fails if its own book changes after the submission", async () => {
  const space = workspace();
  const hub = gitHub(space);
  hub.push("main", "classic", "Begin");
  defineFromGit(space, hub.url);
  space.write("openings/moves.pdn", "32-28 *");
  const settings = { engines: ["mine:ownBook=moves", "material"], depth: 1, pairs: 1 };
  const ended = await editedWhileWaiting(space, settings, () =>
    space.write("openings/moves.pdn", "33-28 *"),
  );
  expect(ended).toMatchObject({ state: "error", error: expect.stringContaining("has changed") });
});

test("a training starts from the engine that was submitted, with the lab's current trainer", async () => {
  const space = trainable(workspace());
  plan(space, "2");
  const settings = { rounds: 1, games: 20, nodes: 1, sprt: "0,100", "elo-pairs": 0, seed: 1 };
  const training = { kind: "rounds", engines: ["mine"], ...settings };
  const ended = await editedWhileWaiting(space, training, () => {
    space.write("engines/later.txt", "3");
    trainable(space, { command: [...COMMAND, "new"] }, { options: { weights: "later.txt" } });
  });
  expect(ended).toMatchObject({ state: "finished", error: null });
  expect(trainerCalls(space)).toMatchObject([{ previous: "", word: "new" }]);
});

test("a training of a built-in engine starts from the options that were submitted", async () => {
  const space = workspace();
  define(space, "mine", { options: { evaluation: "classic", centre: 7 } });
  const settings = { rounds: 1, games: 200, depth: 1, sprt: "0,100", "elo-pairs": 0, seed: 1 };
  const training = { kind: "rounds", engines: ["mine"], ...settings };
  const ended = await editedWhileWaiting(space, training, () =>
    define(space, "mine", { options: { evaluation: "classic", centre: 1 } }),
  );
  expect(ended).toMatchObject({ state: "finished", error: null });
  const [{ definition }] = space.query(
    "SELECT definition FROM seats JOIN players ON id = player WHERE name = 'mine'",
  );
  expect(JSON.parse(definition).options.centre).toBe(7);
});
