import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { defineFromGit, gitHub, serveLab, tokenIn } from "../support/lab.js";
import { workspace } from "../support/workspace.js";
import { plan, trainable, trainerCalls } from "../tuning/mock-training.js";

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
