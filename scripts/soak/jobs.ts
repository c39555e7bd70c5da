// The jobs that faults are injected into. The games are tiny, so that most of the time goes to
// storing and recovering.

import { readdirSync, readFileSync } from "node:fs";
import { stringify } from "smol-toml";
import { PYTHON } from "../../test/support/numpy.js";
import { MAIN } from "./launch.js";

export interface Job {
  readonly name: string;
  readonly command: string;
  readonly files?: Readonly<Record<string, string>>;
  readonly needs?: "engine" | "queue" | "trainer";
  /** Whether its own command carries on after a stop, and not `resume`. */
  readonly repeats?: true;
  /** For a lab, the run file of the test that waits in its queue. That gets the seed. */
  readonly submitted?: object;
}

const TINY = "--depth 1 --concurrency 2";
const SPOILED = stringify({ options: { centre: -25, edge: 20, king: 120 } });

/** A copy of the example in `engines/neural`, for a Python that has NumPy. */
function neuralExample(): Record<string, string> {
  const folder = new URL("../../engines/neural/", import.meta.url);
  const copies = readdirSync(folder).map((name) => [
    `neural/${name}`,
    readFileSync(new URL(name, folder), "utf8").replace('["python3"', `["${PYTHON ?? "python3"}"`),
  ]);
  return Object.fromEntries(copies);
}

export const JOBS: readonly Job[] = [
  {
    name: "match",
    command: `match pattern:noise=5 classic --sprt=-2,2 --alpha 1e-15 --beta 1e-15 ${TINY}`,
  },
  {
    name: "gauntlet",
    command: `gauntlet classic material random pattern --pairs 400 ${TINY}`,
  },
  {
    name: "hub",
    command: `match served random --pairs 500 --max-moves 10 ${TINY}`,
    needs: "engine",
    files: {
      "engines/served.toml": stringify({
        protocol: "hub",
        command: process.execPath,
        args: [MAIN, "engine", "serve", "classic"],
      }),
    },
  },
  {
    name: "queue",
    command: `match classic material --pairs 800 ${TINY}`,
    needs: "queue",
  },
  {
    name: "lab",
    command: "lab serve --port 0 --concurrency 2 --until-idle",
    repeats: true,
    submitted: {
      engines: ["pattern:noise=5", "classic"],
      depth: 1,
      stage: [
        { sprt: "0,20" },
        { sprt: "-2,2", alpha: 1e-9, beta: 1e-9 },
        { depth: 2, pairs: 200 },
      ],
    },
  },
  {
    name: "spsa",
    command: `tune spsa spoiled --params params.toml --pairs 600 --verify --sprt 0,40 ${TINY}`,
    files: {
      "engines/spoiled.toml": SPOILED,
      "params.toml": stringify({
        params: {
          centre: { start: -25, min: -40, max: 40 },
          edge: { start: 20, min: -40, max: 40 },
        },
      }),
    },
  },
  {
    name: "rounds",
    command: `tune rounds spoiled --rounds 2 --games 300 --epochs 10 --sprt 0,60 ${TINY}`,
    repeats: true,
    files: { "engines/spoiled.toml": SPOILED },
  },
  {
    name: "neural",
    command: `tune rounds neural/neural.toml --rounds 1 --games 60 --sprt 0,100 --elo-pairs 0 ${TINY}`,
    needs: "trainer",
    repeats: true,
    files: neuralExample(),
  },
];
