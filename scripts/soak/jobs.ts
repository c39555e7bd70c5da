// The jobs that faults are injected into. The games are tiny, so that most of the time goes to
// storing and recovering.

import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { stringify } from "smol-toml";
import { PYTHON } from "../../test/support/numpy.js";
import { MAIN } from "./launch.js";

export interface Job {
  readonly name: string;
  readonly command: string;
  readonly files?: Readonly<Record<string, string>>;
  readonly needs?: "engine" | "queue" | "trainer";
  /** A command that plays one run before the job starts, without any fault. */
  readonly prelude?: string;
  /** The commits of a repository in the folder `repo`, each as its files. The first is tagged `v0`. */
  readonly commits?: readonly Readonly<Record<string, string>>[];
  /** Whether the job is continued by repeating its command, and not by `resume`. */
  readonly repeats?: true;
  /** A file that the job must write. A training that learns nothing would skip most of its steps. */
  readonly writes?: string;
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

/** A program that serves one of our own engines over Hub. */
function servedEngine(spec: string): string {
  return `process.argv.splice(2, Infinity, "engine", "serve", "${spec}");
await import(${JSON.stringify(pathToFileURL(MAIN))});
`;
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
    name: "stages",
    command: `match --config stages.toml ${TINY}`,
    files: {
      "stages.toml": stringify({
        engines: ["pattern:noise=5", "classic"],
        stage: [{ sprt: "0,20" }, { pairs: 300 }, { pairs: 300, "max-moves": 30 }],
      }),
    },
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
    name: "texel",
    prelude: `selfplay spoiled --games 600 ${TINY}`,
    command: `tune texel spoiled --epochs 10 --verify --sprt 0,20 ${TINY}`,
    files: { "engines/spoiled.toml": SPOILED },
  },
  {
    name: "bisect",
    command: `bisect mine --good v0 --loss 60 --max-moves 40 ${TINY}`,
    commits: [5, 6, 900, 901].map((noise) => ({
      "engine.mjs": servedEngine(`classic:noise=${noise}`),
    })),
    files: {
      "engines/mine.toml": stringify({
        protocol: "hub",
        repository: "../repo",
        build: [process.execPath, "--check", "engine.mjs"],
        command: process.execPath,
        args: ["engine.mjs"],
      }),
    },
  },
  {
    name: "rounds",
    command: `tune rounds spoiled --rounds 2 --games 400 --epochs 10 --sprt 0,60 --nodes 100 --concurrency 2`,
    writes: "engines/spoiled-round-1.toml",
    files: { "engines/spoiled.toml": `${SPOILED}\nisolated = 20\n` },
  },
  {
    name: "neural",
    command: `tune rounds neural/neural.toml --rounds 1 --games 60 --sprt 0,100 --elo-pairs 0 ${TINY}`,
    needs: "trainer",
    repeats: true,
    files: neuralExample(),
  },
];
