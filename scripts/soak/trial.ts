// One job from start to finish, resumed after each fault as its user would.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../src/system/errors.js";
import type { FaultPicker } from "./fault-picker.js";
import { ENGINE_CRASH, FAULTS, type Fault, type Scene } from "./faults.js";
import { commandOf, setUpFolder } from "./folder.js";
import { afterFault, atEnd, type Evidence } from "./invariants.js";
import type { Job } from "./jobs.js";
import { Launch, type Exit } from "./launch.js";
import { Queue } from "./queue.js";
import { EMPTY, liveState, stateAfterExit, type State } from "./state.js";

export interface Plan {
  readonly job: Job;
  readonly folder: string;
  readonly seed: number;
  readonly expected: State;
  readonly picker: FaultPicker;
  /** The most faults to inject. */
  readonly faults: number;
}

const MAX_SHOWN = 8;
const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$/m;

function lastOutput(launch: Launch | undefined): string {
  return launch?.text.trim().split("\n").slice(-MAX_SHOWN).join("\n") ?? "";
}

class Trial implements Scene {
  readonly folder: string;
  readonly picker: FaultPicker;
  readonly injected: string[] = [];
  launch: Launch | undefined;
  private state = EMPTY;
  /** Whether the last process has ended and been judged, so that another may start. */
  private hasExited = true;

  constructor(
    private readonly plan: Plan,
    readonly queue: Queue | undefined,
  ) {
    this.folder = plan.folder;
    this.picker = plan.picker;
  }

  running(): Launch {
    return this.launch === undefined || this.hasExited ? this.start() : this.launch;
  }

  async startWithFileLimit(maxBlocks: number): Promise<Launch> {
    if (!this.hasExited) {
      await this.launch?.kill();
      this.judge(["SIGKILL"]);
    }
    return this.start(maxBlocks);
  }

  async play(): Promise<void> {
    const { job, faults } = this.plan;
    const possible = FAULTS.filter(({ needs }) => needs === undefined || needs === job.needs);
    while (this.injected.length < faults && this.launch?.exit !== 0)
      await this.inject(this.picker.nextFault(possible));
    if (this.launch?.exit !== 0) await this.running().ended;
    this.judge([], atEnd);
  }

  private start(maxBlocks?: number): Launch {
    const { job, seed } = this.plan;
    const resumes = this.state.jobs > (job.prelude === undefined ? 0 : 1) && job.repeats !== true;
    const command = resumes ? "resume" : commandOf(job, seed);
    const queued = this.queue === undefined ? "" : ` --queue ${this.queue.url}`;
    this.hasExited = false;
    return (this.launch = new Launch(this.folder, command + queued, maxBlocks));
  }

  private async inject(fault: Fault): Promise<void> {
    if (await fault.inject(this)) {
      this.injected.push(fault.name);
      this.picker.count(fault.name);
    }
    this.judge(fault.exits ?? []);
  }

  private judge(exits: readonly Exit[], invariants = afterFault): void {
    const { exit, text = "", reported = new Map<number, number>() } = this.launch ?? {};
    if (exit !== undefined && exit !== 0 && !exits.includes(exit))
      throw new Error(`it ended with ${exit}`);
    if (STACK_TRACE.test(text)) throw new Error("it showed a stack trace");

    const evidence: Evidence = {
      expected: this.plan.expected,
      earlier: this.state,
      reported,
      crashes: this.injected.filter((name) => name === ENGINE_CRASH.name).length,
    };
    this.hasExited = exit !== undefined;
    this.state = this.hasExited ? stateAfterExit(this.folder) : liveState(this.folder);
    const broken = [...invariants(this.state, evidence)];
    if (broken.length > 0) throw new Error(broken.slice(0, MAX_SHOWN).join("\n"));
  }
}

/** Returns the names of the faults injected. Throws if an invariant is broken. */
export async function brokenTrial(plan: Plan): Promise<string[]> {
  const { job, folder } = plan;
  await setUpFolder(folder, job, plan.seed);
  const queue = job.needs === "queue" ? await Queue.open(folder) : undefined;
  const trial = new Trial(plan, queue);
  try {
    await trial.play();
    return trial.injected;
  } catch (error) {
    const heading = `${job.name} failed after ${trial.injected.join(", ") || "no fault"}`;
    const words = `Its last output:\n${lastOutput(trial.launch)}`;
    throw new Error(`${heading}:\n${messageOf(error)}\n\n${words}`, { cause: error });
  } finally {
    await trial.launch?.kill();
    await queue?.close();
  }
}

/** The job without a fault, and without a queue. */
export async function unbrokenTrial(job: Job, folder: string, seed: number): Promise<State> {
  await setUpFolder(folder, job, seed);
  const launch = new Launch(folder, commandOf(job, seed));
  if ((await launch.ended) !== 0) throw new Error(`${job.name} failed:\n${lastOutput(launch)}`);
  if (job.writes !== undefined && !existsSync(join(folder, job.writes)))
    throw new Error(`${job.name} did not write ${job.writes}:\n${lastOutput(launch)}`);
  const state = stateAfterExit(folder);
  // A change in the wording of progress would otherwise leave nothing to check against.
  const played = state.runs.slice(job.prelude === undefined ? 0 : 1);
  if (played.length === 0 || played.some(({ id }) => !launch.reported.get(id)))
    throw new Error(`the progress of ${job.name} cannot be read:\n${lastOutput(launch)}`);
  return state;
}
