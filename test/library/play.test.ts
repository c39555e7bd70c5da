import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import {
  InputError,
  readReport,
  resumeRun,
  runGauntlet,
  runMatch,
  runSelfPlay,
  runTournament,
} from "../../src/index.js";
import { workspace } from "../support/workspace.js";

const TINY = { nodes: 20, pairs: 1, seed: 1, concurrency: 1, book: "ballot" };
const meetings = ({ pairings }) => pairings.map(({ first, second }) => `${first}-${second}`);

test("a gauntlet plays the candidate against each opponent", async () => {
  const { db } = workspace();
  const opponents = ["material", "random"];
  const report = await runGauntlet({ candidate: "classic", opponents, ...TINY, db });
  expect(meetings(report)).toEqual(["classic-material", "classic-random"]);
  expect(report).toMatchObject({ status: "finished", games: 4 });
  expect(await readReport({ db })).toEqual(report);
});

test("a tournament is a round robin, unless its format is another", async () => {
  const options = { engines: ["classic", "material", "random"], ...TINY, db: workspace().db };
  expect(await runTournament(options)).toMatchObject({
    games: 6,
    settings: { kind: "round-robin" },
  });
  const knockout = await runTournament({ ...options, format: "knockout", tieBreakPairs: 0 });
  expect(knockout).toMatchObject({ games: 4, settings: { kind: "knockout" } });
  expect(options.engines).toContain(knockout.winner);
});

test("self-play plays one engine against itself", async () => {
  const report = await runSelfPlay({
    engine: "material",
    randomPlies: 2,
    ...TINY,
    db: workspace().db,
  });
  expect(meetings(report)).toEqual(["material-material"]);
  expect(report).toMatchObject({ games: 2, settings: { kind: "selfplay", randomPlies: 2 } });
});

test("a run that a signal has stopped is resumed, and extended, to the games of an unbroken one", async () => {
  const space = workspace();
  const { db } = space;
  const match = { first: "classic", second: "material", ...TINY, db };
  const stop = new AbortController();
  const onProgress = () => stop.abort();
  const stopped = await runMatch({
    ...match,
    pairs: 2,
    name: "x",
    signal: stop.signal,
    onProgress,
  });
  expect(stopped.status).toBe("interrupted");
  expect(await resumeRun({ db })).toMatchObject({ run: 1, status: "finished", games: 4 });
  await runMatch({ ...match, pairs: 3 });
  expect(await resumeRun({ db, run: "x", games: 6 })).toMatchObject({ run: 1, games: 6 });
  expect(space.countedGames(1)).toEqual(space.countedGames(2));
});

test.each([
  [runGauntlet, { candidate: "classic", opponents: "random" }, /^opponents: expected a list/],
  [runGauntlet, { candidate: "classic", opponents: [] }, /at least one opponent/],
  [runTournament, { engines: ["classic", "random"], format: "cup" }, /^format: unknown/],
  [runSelfPlay, { engine: "classic", randomPlys: 2 }, /"randomPlys".*"randomPlies"/],
  [runMatch, { first: "classic", second: "random", signal: {} }, /^signal: expected an Abort/],
  [runMatch, { first: "classic", second: "random", onProgress: 1 }, /^onProgress: expected a f/],
  [resumeRun, { nodes: 5 }, /unknown setting "nodes"/],
  [resumeRun, {}, /no database here/],
])("bad options are named, and nothing is stored: %#", async (job, options, message) => {
  const { db } = workspace();
  const error = await job({ ...options, db }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(existsSync(db)).toBe(false);
});
