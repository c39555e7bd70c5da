import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { planTest } from "../../src/lab/test-file.js";
import { InputError } from "../../src/system/errors.js";

const CAPS = { threads: 2, hashMb: 64, tablebasePieces: 3 };
const plan = (settings) =>
  planTest(stringify({ engines: ["classic", "random"], book: "ballot", ...settings }), CAPS).then(
    ({ name, jobFor }) => ({ ...jobFor(1).spec, name }),
  );
const against = (engine) => ({ engines: [engine, "random"] });
const tuning = (params, rest = {}) => ({ kind: "spsa", engines: ["classic"], params, ...rest });
const training = (rest) => ({ kind: "rounds", engines: ["classic"], ...rest });
const bisection = (rest) => ({ kind: "bisect", engines: ["classic"], ...rest });
const CENTRE = { centre: { start: 0, min: -9, max: 9 } };

test("a test's stages are planned in the words of a run file", async () => {
  const { name, kind, stages } = await plan({
    ...against("classic:hash=64,threads=2,name=new"),
    nodes: 5,
    stage: [{ sprt: "0,5" }, { tc: "10+0.1", "max-moves": 9 }],
  });
  expect({ name, kind }).toEqual({ name: "new", kind: "match" });
  expect(stages.map(({ choices }) => choices)).toEqual([
    { book: "ballot", nodes: 5, sprt: { elo0: 0, elo1: 5 } },
    { book: "ballot", tc: "10+0.1", maxMoves: 9 },
  ]);
});

test.for([
  ...["db", "log", "queue", "concurrency", "pin", "encoding", "out", "startup-timeout"].map(
    (key) => [{ [key]: "x" }, "is for the lab to set"],
  ),
  [{ stage: [{}, { log: "x" }] }, "stage 2: log holds for all stages"],
  [{ stage: [{}, { encoding: "x" }] }, 'stage 2: "encoding" is for the lab to set'],
  [{ config: "x" }, 'unknown setting "config"'],
  [{ kind: "tournament" }, "unknown kind"],
  [{ name: "a\nb" }, "one line of at most 100 characters"],
  [{ note: "x".repeat(2001) }, "at most 2000 characters"],
  [{ book: "package.json" }, "unknown book"],
  [{ book: "../openings/ballot.pdn.gz" }, "unknown book"],
  [{ book: "balanced", variant: "frisian" }, "is for international"],
  [against("engines/classic.toml"), "unknown engine"],
  [against("engines/greedy.ts"), "unknown engine"],
  [against("pattern:weights=/etc/passwd"), "only numbers, true and false"],
  [against("greedy:repository=host:path"), "only numbers, true and false"],
  [against("classic:commit=main"), "names no repository"],
  [against("classic:center=1"), 'did you mean "centre"'],
  [against("classic:threads=3"), "threads: this lab allows no more than 2"],
  [against("greedy:Threads=-1"), "no more than 2"],
  [against("classic:hash=65"), "hash: this lab allows no more than 64"],
  [against("greedy:tt-size=23"), "no more than 22"],
  [against("classic:tablebase=4"), "no more than 3"],
  [{ tablebase: 4 }, "no more than 3"],
  [against("random"), 'two engines are called "random"'],
  [{ engines: ["classic"] }, "a match needs two engines"],
  [{ kind: "gauntlet", engines: Array(1001).fill("random") }, "limited to 1000 engines"],
  [{ stage: Array.from({ length: 21 }, () => ({})) }, "limited to 20 stages"],
  [tuning({ hash: { start: 1, min: 1, max: 65 } }), "params: hash: this lab allows"],
  [tuning({ center: CENTRE.centre }), "params.center: unknown option"],
  [tuning(CENTRE, { sprt: "0,5" }), "without verify = true"],
  [tuning(CENTRE, { engines: ["classic:odds=2"], quick: true }), "need the run's limit"],
  [tuning(CENTRE, { stage: [{}] }), "SPSA has no stages"],
  [training({ engines: ["../classic.toml"] }), "unknown engine"],
  [training({ engines: ["classic:weights=/tmp/w"] }), "only numbers, true and false"],
  [training({ engines: ["classic", "random"] }), "needs one engine"],
  [training({ training: { command: ["true"] } }), "training"],
  [training({ folder: "/tmp" }), "folder"],
  [training({ out: "x" }), "is for the lab to set"],
  [training({ book: "../book.pdn" }), "unknown book"],
  [training({ stage: [{}] }), "has no stages"],
  [bisection({}), "name a commit that is strong"],
  [bisection({ good: "v1" }), "names no repository"],
  [bisection({ good: "v1", sprt: "0,5" }), "has no effect on a bisection"],
])("a submission is refused: %#", async ([settings, complaint]) => {
  const error = await plan(settings).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(complaint);
});

test.for([
  [{ note: "" }, "note: expected some text"],
  [{ games: 3 }, "games: each opening"],
  [{ book: "nowhere" }, "unknown book"],
  [{ engines: ["clasic", "random"] }, "unknown engine"],
] as const)("%o is blamed on a stage only if it is in that stage", async ([mistake, complaint]) => {
  await expect(plan({ ...mistake, stage: [{ nodes: 5 }, { nodes: 9 }] })).rejects.toThrow(
    new RegExp(`^${complaint}`),
  );
  await expect(plan({ stage: [{}, mistake] })).rejects.toThrow(
    new RegExp(`^stage 2: ${complaint}`),
  );
});

test("a file that is not TOML is refused with its line", async () => {
  await expect(planTest("nodes = 5\nbook = ballot", CAPS)).rejects.toThrow(
    /^line 2: .*needs quotes/,
  );
});
