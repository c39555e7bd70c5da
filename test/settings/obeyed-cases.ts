// For each setting of a run: a command, the flag to add to it, and what must then be seen in the
// games that it plays. Without the flag the same thing must not be seen.

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { evaluateSprt } from "../../src/stats/sprt.js";
import { define, scriptedHub } from "../support/engines.js";

const QUICK = "--book ballot --seed 1 --pairs 1 --concurrency 1";
const MATCH = `match classic random --nodes 50 ${QUICK}`;
const SCORED = `match classic material --nodes 50 ${QUICK}`;
const TEST = `${MATCH} --pairs 5 --sprt 0,5`;
/** `slow` takes 0.3 s for each move, and `mine` takes as long to start. */
const SLOW = `match slow random --nodes 50 --max-moves 1 --max-fault-rate 100 ${QUICK} --book start`;
const EVENT = "--nodes 50 --book ballot --seed 1 --concurrency 1";
const FOUR = `tournament random:name=a random:name=b random:name=c random:name=d ${EVENT}`;
/** These two play alike, so all their pairs are level. */
const TWINS = `tournament classic:name=a classic:name=b ${EVENT}`;

export function furnish(space) {
  scriptedHub(space, { on: { all: "late" }, lateMs: 300 });
  space.write("engines/slow.toml", space.read("engines/mine.toml"));
  scriptedHub(space, { loadMs: 300 });
  const script = "nproc > cores; echo id name=sh; echo wait; echo ready; read a; read b";
  define(space, "nproc", { protocol: "hub", command: "sh", args: ["-c", script], cwd: ".." });
  space.write("one.pdn", "1. 31-26 20-25 *\n");
  const lines = [31, 32, 33, 34].flatMap((white) =>
    [17, 18, 19, 20].map((black) => `1. ${white}-${white - 5} ${black}-${black + 5} *\n`),
  );
  space.write("many.pdn", lines.join("\n"));
  space.write("kings.pdn", '[FEN "W:WK46,K47:BK4,K10"] *\n');
  // Mac OS Roman is not recognised, and its dash is a letter in the encodings that are.
  space.write("mac.pdn", Buffer.from('[FEN "W:W32,33:B18"] 1. 32\xd028 *\n', "latin1"));
}

const gameCount =
  (count) =>
  ({ games }) =>
    games.length === count;
const allEndBy =
  (wanted) =>
  ({ games }) =>
    games.length > 0 && games.every(({ reason }) => reason === wanted);
const largest = (field, { searches }) => Math.max(...searches.map((search) => search[field] ?? 0));
const close = (a, b) => Math.abs(a - b) < 1e-9;
const sprtOf = ({ report }) => report.pairings[0].sprt;

/** `local` gives the reason why a setting has no meaning for games on a worker. */
export const CASES = {
  pairs: { command: MATCH, flag: "--pairs 3", seen: gameCount(6) },
  games: {
    command: "match classic random --nodes 50 --book ballot --games 2",
    flag: "--games 4",
    seen: gameCount(4),
  },
  sprt: {
    command: `${MATCH} --pairs 40`,
    flag: "--sprt 0,100",
    seen: ({ report }) => report.outcome === "passed" && report.games < 80,
  },
  model: {
    command: TEST,
    flag: "--model logistic",
    seen: (run) => {
      const { pentanomial } = run.report.pairings[0];
      const { llr } = evaluateSprt({ pentanomial }, { elo0: 0, elo1: 5, model: "logistic" });
      return close(sprtOf(run).llr, llr);
    },
  },
  alpha: {
    command: TEST,
    flag: "--alpha 0.01",
    seen: (run) => close(sprtOf(run).upper, Math.log(0.95 / 0.01)),
  },
  beta: {
    command: TEST,
    flag: "--beta 0.01",
    seen: (run) => close(sprtOf(run).lower, Math.log(0.01 / 0.95)),
  },
  screen: {
    command: `${MATCH} --pairs 40 --sprt 0,100`,
    flag: "--screen",
    seen: ({ report }) => report.screen?.verdict === "promising" && report.outcome === "passed",
  },
  depth: {
    command: `${MATCH} --nodes 5000 --max-moves 5`,
    flag: "--depth 2",
    seen: (run) => largest("depth", run) === 2,
  },
  nodes: {
    command: `${MATCH} --max-moves 5`,
    flag: "--nodes 700",
    seen: (run) => largest("nodes", run) === 700,
  },
  movetime: { command: SLOW, flag: "--movetime 0.01", seen: allEndBy("time-forfeit") },
  tc: { command: SLOW, flag: "--tc 0.01", seen: allEndBy("time-forfeit") },
  timeMargin: {
    command: `${SLOW} --movetime 0.01`,
    flag: "--time-margin 60",
    seen: allEndBy("move-limit"),
  },
  hangTimeout: { command: SLOW, flag: "--hang-timeout 0.1", seen: allEndBy("hang") },
  resign: {
    command: SCORED,
    flag: "--resign score=100,moves=1,sides=1",
    seen: allEndBy("resignation"),
  },
  draw: {
    command: SCORED,
    flag: "--draw score=1000,moves=1,after=0",
    seen: allEndBy("level-score"),
  },
  maxMoves: { command: MATCH, flag: "--max-moves 3", seen: allEndBy("move-limit") },
  tablebase: {
    command: `${MATCH} --book kings.pdn`,
    flag: "--tablebase 4",
    seen: allEndBy("tablebase"),
  },
  book: {
    command: MATCH,
    flag: "--book one.pdn",
    seen: ({ games }) => games[0].moves.startsWith("31-26 20-25 "),
  },
  bookPlies: {
    command: `${MATCH} --book one.pdn`,
    flag: "--book-plies 1",
    seen: ({ games }) => games[0].opening_plies === 1,
  },
  encoding: {
    command: `${MATCH} --book mac.pdn`,
    flag: "--encoding macintosh",
    seen: ({ games }) => games[0]?.opening_plies === 1,
    local: "only the coordinator reads the book",
  },
  order: {
    command: `${MATCH} --book many.pdn --pairs 2`,
    flag: "--order sequential",
    seen: ({ games }) =>
      games[0].moves.startsWith("31-26 17-22") && games[2].moves.startsWith("31-26 18-23"),
  },
  seed: {
    command: "match random random:name=other --nodes 50 --book ballot --pairs 1",
    flag: "--seed 7",
    seen: async ({ games, again }) => (await again()).games[0].moves === games[0].moves,
  },
  variant: {
    command: `${MATCH} --book start`,
    flag: "--variant breakthrough",
    seen: allEndBy("breakthrough"),
  },
  concurrency: {
    command: `${SLOW} --book ballot --pairs 4`,
    flag: "--concurrency 3",
    // One more process is started first, to check that the engine works.
    seen: ({ started }) => started > 2,
    local: "a worker has its own flag",
  },
  pin: {
    command: `match nproc random --nodes 50 ${QUICK}`,
    flag: "--pin",
    seen: ({ space }) => space.read("cores").trim() === "1",
    local: "a worker has its own flag",
    skip:
      (process.platform !== "linux" || availableParallelism() < 2) &&
      "the test of --pin needs Linux and two cores",
  },
  startupTimeout: {
    command: `match mine random --nodes 50 --max-moves 1 ${QUICK}`,
    flag: "--startup-timeout 0.05",
    seen: ({ stderr }) => stderr.includes("within 0.05 s"),
    local: "a worker declines the run, which then waits; that has a test of its own",
  },
  maxFaultRate: {
    command: `match classic random --depth 90 --hang-timeout 0.001 ${QUICK} --pairs 30`,
    flag: "--max-fault-rate 100",
    seen: ({ report }) => report.status === "finished" && report.endings.hang > 50,
  },
  log: {
    command: SLOW,
    flag: "--log talk.log",
    seen: ({ space }) =>
      existsSync(space.path("talk.log")) && space.read("talk.log").includes("done move="),
    local: "a worker has its own flag",
  },
  name: { command: MATCH, flag: "--name nightly", seen: ({ report }) => report.name === "nightly" },
  note: { command: MATCH, flag: "--note why", seen: ({ report }) => report.note === "why" },
  db: {
    command: MATCH,
    flag: "--db other.db",
    seen: ({ space }) =>
      existsSync(space.path("other.db")) &&
      space.query("SELECT 1 FROM games", space.path("other.db")).length === 2,
  },
  format: {
    command: `${FOUR} --pairs 1`,
    flag: "--format knockout",
    seen: ({ report }) => report.pairings.length === 3,
  },
  tieBreakPairs: {
    command: `${TWINS} --format knockout --pairs 1 --tie-break-pairs 0`,
    flag: "--tie-break-pairs 2",
    seen: gameCount(6),
  },
  rounds: { command: `${FOUR} --format swiss`, flag: "--rounds 1", seen: gameCount(4) },
  single: { command: `${TWINS} --rounds 1`, flag: "--single", seen: gameCount(1) },
  tieBreaks: {
    command: `${FOUR} random:name=e random:name=f random:name=g random:name=h --format swiss --single --rounds 4 --tie-breaks direct`,
    flag: "--tie-breaks sonneborn-berger",
    seen: ({ report: { standings } }) =>
      standings.slice(1).every((lower, index) => {
        const higher = standings[index];
        const lead = higher.points - lower.points || higher.sonnebornBerger - lower.sonnebornBerger;
        return Math.sign(lead) === Math.sign(lower.rank - higher.rank);
      }),
  },
  randomPlies: {
    command: `selfplay classic --nodes 50 ${QUICK} --book one.pdn`,
    flag: "--random-plies 11",
    seen: ({ games }) => games[0].opening_plies === 13,
  },
};
