// The faults that the soak injects.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openSqlite } from "../../src/store/sqlite.js";
import type { FaultPicker } from "./fault-picker.js";
import type { Job } from "./jobs.js";
import type { Exit, Launch } from "./launch.js";
import type { Queue } from "./queue.js";
import { DATABASE } from "./state.js";

export interface Scene {
  readonly folder: string;
  readonly picker: FaultPicker;
  readonly queue: Queue | undefined;
  /** The job's process, which is started if the last one has ended. */
  running(): Launch;
  /** Kills the job's process, and starts one that can write only so much to any file. */
  startWithFileLimit(maxBlocks: number): Promise<Launch>;
}

export interface Fault {
  readonly name: string;
  readonly needs?: Job["needs"];
  /** How the process may end. It has to survive a fault that lists nothing. */
  readonly exits?: readonly Exit[];
  /** Returns whether the fault was injected. It is not if the job ends first. */
  inject(scene: Scene): Promise<boolean>;
}

const START_UP_MS = 600;
const BETWEEN_COMMITS_MS = 100;
const LONGEST_LOCK_MS = 1500;
const TRAINER_POLL_MS = 40;
const TRAINING_MS = 200;

async function inPlay(scene: Scene): Promise<Launch> {
  const launch = scene.running();
  await launch.progress();
  await sleep(scene.picker.below(BETWEEN_COMMITS_MS));
  return launch;
}

/** One time in three this does not wait for play, and so hits opening and recovering too. */
async function atAnyTime(scene: Scene): Promise<Launch> {
  if (scene.picker.below(3) > 0) return inPlay(scene);
  const launch = scene.running();
  await sleep(scene.picker.below(START_UP_MS));
  return launch;
}

async function stop(launch: Launch, signal: NodeJS.Signals): Promise<boolean> {
  launch.child.kill(signal);
  return (await launch.ended) !== 0;
}

function signalOne(scene: Scene, pids: readonly number[], signal: NodeJS.Signals): boolean {
  try {
    return process.kill(scene.picker.pick(pids), signal);
  } catch {
    return false;
  }
}

async function signalEngine(scene: Scene, signal: NodeJS.Signals): Promise<boolean> {
  const engines = (await inPlay(scene)).children(" engine serve ");
  return signalOne(scene, engines, signal);
}

/** Waits until a trainer runs, or the job has ended, and gives the trainers' process ids. */
async function inTraining(launch: Launch): Promise<number[]> {
  for (; launch.exit === undefined; await sleep(TRAINER_POLL_MS)) {
    const trainers = launch.children(" train.py ");
    if (trainers.length > 0) return trainers;
  }
  return [];
}

/** Holds the lock for writing, as another program would, for some time and then through `last`. */
async function lock(scene: Scene, last: (launch: Launch) => Promise<boolean>): Promise<boolean> {
  const launch = await inPlay(scene);
  const db = openSqlite(join(scene.folder, DATABASE), { timeout: 60_000 });
  try {
    db.exec("BEGIN EXCLUSIVE");
    await sleep(scene.picker.below(LONGEST_LOCK_MS));
    return launch.exit === undefined && (await last(launch));
  } finally {
    db.close();
  }
}

/** Node has no handler for the signal until it has started. */
const INTERRUPTED: readonly Exit[] = [130, "SIGINT"];

export const ENGINE_CRASH: Fault = {
  name: "engine crashed",
  needs: "engine",
  // damarena counts this signal as the engine's own crash, and it leaves no core file.
  inject: (scene) => signalEngine(scene, "SIGUSR2"),
};

export const FAULTS: readonly Fault[] = [
  {
    name: "kill -9",
    exits: ["SIGKILL"],
    inject: async (scene) => stop(await atAnyTime(scene), "SIGKILL"),
  },
  {
    name: "Ctrl-C",
    exits: INTERRUPTED,
    inject: async (scene) => stop(await atAnyTime(scene), "SIGINT"),
  },
  {
    name: "full disk",
    exits: [1],
    inject: async (scene) => {
      // From 512 bytes, which fails the first write, to 1 MB, which fails one after some commits.
      const launch = await scene.startWithFileLimit(
        Math.ceil(2048 * (scene.picker.below(100) / 100) ** 2) + 1,
      );
      return (await launch.ended) !== 0;
    },
  },
  { name: "locked database", inject: (scene) => lock(scene, async () => true) },
  {
    name: "Ctrl-C while locked",
    exits: INTERRUPTED,
    inject: (scene) => lock(scene, (launch) => stop(launch, "SIGINT")),
  },
  {
    name: "thread died",
    inject: async (scene) => {
      const launch = await inPlay(scene);
      return (scene.queue ?? launch).endThread(scene.picker.below(2));
    },
  },
  {
    name: "worker killed",
    needs: "queue",
    inject: async (scene) => {
      const launch = await inPlay(scene);
      await scene.queue?.replaceWorker();
      return launch.exit === undefined;
    },
  },
  { name: "engine killed", needs: "engine", inject: (scene) => signalEngine(scene, "SIGKILL") },
  ENGINE_CRASH,
  {
    name: "kill -9 in training",
    needs: "trainer",
    exits: ["SIGKILL"],
    inject: async (scene) => {
      const launch = scene.running();
      await inTraining(launch);
      await sleep(scene.picker.below(TRAINING_MS));
      return stop(launch, "SIGKILL");
    },
  },
  {
    name: "trainer killed",
    needs: "trainer",
    exits: [1],
    inject: async (scene) => {
      const launch = scene.running();
      return signalOne(scene, await inTraining(launch), "SIGKILL") && (await launch.ended) !== 0;
    },
  },
];
