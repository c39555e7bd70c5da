import { expect, test, vi } from "vitest";
import { FairShare } from "../../src/cluster/fair-share.js";
import { testsToPlay } from "../../src/lab/scheduler.js";
import { bestProbe, suspectsAmong } from "../../src/stats/change-point.js";
import { sprtLength } from "../../src/stats/sprt.js";
import { draftOf, fileOf, PRESETS } from "../../src/web/client/lab/draft.js";
import { RateLimit } from "../../src/web/lab/rate-limit.js";
import { seededRandom } from "../support/arbitrary.js";

test.for([
  [[5, 5, 0], [], [0, 1]],
  [[5, 0, 0], [0], [0, 1, 2]],
  [[5, 5, 0], [0], [0, 1]],
  [[5, 0], [1], [0]],
  [Array(10).fill(0), [2], [0, 1, 2, 3, 4, 5, 6, 7, 8]],
])("of the priorities %j, with %j stalled, %j are played", ([priorities, stalled, played]) => {
  const queue = priorities.map((priority, place) => ({ priority, place }));
  const chosen = testsToPlay(queue, ({ place }) => stalled.includes(place));
  expect(chosen.map(({ place }) => place)).toEqual(played);
});

test("a game with several threads waits for all of them, and a run that stops waits no longer", async () => {
  const share = new FairShare(3);
  const [started, finish] = [[], {}];
  const claim = (run, threads) =>
    share.withThreads(
      run,
      threads,
      () => new Promise((resolve) => (started.push(run.name), (finish[run.name] = resolve))),
    );
  const runs = ["a", "b", "c"].map((name) => ({ name }));
  const [a, b, c] = runs.map((run) => claim(run, 2));
  share.withdraw(runs[1]);
  expect(await b).toBeUndefined();
  expect(started).toEqual(["a"]);
  finish.a("done");
  expect(await a).toBe("done");
  expect(started).toEqual(["a", "c"]);
  finish.c();
  await c;
});

test("a run of long games gets no more time than one of short games", async () => {
  vi.useFakeTimers({ toFake: ["performance", "setTimeout"] });
  const share = new FairShare(1);
  const used = { long: 0, short: 0 };
  for (const [name, ms] of Object.entries({ long: 100, short: 10 })) {
    const game = () => new Promise((end) => setTimeout(() => end((used[name] += ms)), ms));
    const run = {};
    for (let claim = 0; claim < 100; claim++) void share.withThreads(run, 1, game);
  }
  await vi.advanceTimersByTimeAsync(1000);
  vi.useRealTimers();
  expect(used).toEqual({ long: 500, short: 500 });
});

test("a client gets ten events in any one second, whatever others do", () => {
  const limit = new RateLimit("changes");
  for (let event = 0; event < 10; event++) limit.admit("a", 50 * event);
  expect(() => limit.admit("a", 999)).toThrow("a client is limited to 10 changes a second");
  limit.admit("b", 999);
  limit.admit("a", 1000);
  expect(() => limit.admit("a", 1049)).toThrow("limited");
});

// Van den Bergh gives 1,046,535 / (elo1 - elo0)² games for the worst case at these error rates.
test("an SPRT's length is that of the formula for normalized Elo", () => {
  const { midway, atBound } = sprtLength({ elo0: 0, elo1: 5 });
  expect(midway).toBeCloseTo(1_046_535 / 25, -1);
  expect(atBound / midway).toBeCloseTo(1.8 / Math.log(19), 6);
});

test("the form reads back the files that it writes, and leaves others as text", () => {
  const engines = [
    { engine: "mine", branch: "fix/lmr", options: "hash=64,threads=2" },
    { engine: "mine", branch: "", options: "" },
  ];
  for (const [, stages] of PRESETS) {
    const draft = { name: 'say "hi"', book: "balanced", engines, stages };
    expect(draftOf(fileOf(draft))).toEqual(draft);
  }
  const plain = 'engines = ["a", "b"]\ntc = "1+0"\nsprt = "0,5"\n';
  expect(draftOf(plain).stages).toEqual([
    { limitKey: "tc", limit: "1+0", lengthKey: "sprt", length: "0,5" },
  ]);
  for (const more of ["resign = true", 'kind = "gauntlet"', "[[stage]]\nnodes = 5"])
    expect(draftOf(plain + more)).toBeUndefined();
});

test("the chances of the suspects follow from Bayes's rule", () => {
  // Beforehand 1 : 1 : 1 : 3 for none. Commit 3 is bad and commit 1 good, each by odds of 9.
  const probes = [
    { commit: 3, llr: -Math.log(9) },
    { commit: 1, llr: Math.log(9) },
  ];
  const chances = (untestable) =>
    suspectsAmong(3, probes, new Set(untestable)).map(({ commits, chance }) => [
      commits,
      Math.round(22 * chance),
    ]);
  expect(chances([])).toEqual([
    [[1], 1],
    [[2], 9],
    [[3], 9],
    [[], 3],
  ]);
  expect(chances([2])).toEqual([
    [[1], 1],
    [[2, 3], 18],
    [[], 3],
  ]);
});

test("with tests that err one time in twenty, a bisection that is 95% sure is right as often", () => {
  const random = seededRandom(1);
  let [right, tests] = [0, 0];
  for (let trial = 0; trial < 2000; trial++) {
    const [culprit, probes] = [1 + Math.floor(16 * random()), []];
    const guilty = random() < 0.5 ? culprit : Infinity;
    let suspects = suspectsAmong(16, probes, new Set());
    for (; !suspects.some(({ chance }) => chance >= 0.95); tests++) {
      const commit = bestProbe(suspects);
      const passes = commit < guilty === random() > 0.05;
      probes.push({ commit, llr: (passes ? 1 : -1) * 2.95 });
      suspects = suspectsAmong(16, probes, new Set());
    }
    const { commits } = suspects.find(({ chance }) => chance >= 0.95);
    right += Number((commits[0] ?? Infinity) === guilty);
  }
  expect(right / 2000).toBeGreaterThan(0.94);
  expect(tests / 2000).toBeLessThan(6);
});
