// One job from start to finish, resumed after each fault as its user would.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../src/system/errors.js";
import type { FaultPicker } from "./fault-picker.js";
import { ENGINE_CRASH, FAULTS, type Fault, type Scene } from "./faults.js";
import { commandOf, furnish } from "./furnish.js";
import { afterFault, atEnd, type Evidence } from "./invariants.js";
import type { Job } from "./jobs.js";
import { Launch, type Exit } from "./launch.js";
import { Queue } from "./queue.js";
import { EMPTY, liveState, remains, type State } from "./state.js";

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

function lastWords(launch: Launch | undefined): string {
  return launch?.text.trim().split("\n").slice(-MAX_SHOWN).join("\n") ?? "";
}

class Trial implements Scene {
  readonly folder: string;
  readonly picker: FaultPicker;
  readonly struck: string[] = [];
  launch: Launch | undefined;
  private state = EMPTY;
  /** Whether the last process has ended and been judged, so that another may start. */
  private vacant = true;

  constructor(
    private readonly plan: Plan,
    readonly queue: Queue | undefined,
  ) {
    this.folder = plan.folder;
    this.picker = plan.picker;
  }

  running(): Launch {
    return this.launch === undefined || this.vacant ? this.start() : this.launch;
  }

  async cramped(mostBlocks: number): Promise<Launch> {
    if (!this.vacant) {
      await this.launch?.kill();
      this.judge(["SIGKILL"]);
    }
    return this.start(mostBlocks);
  }

  async play(): Promise<void> {
    const { job, faults } = this.plan;
    const possible = FAULTS.filter(({ needs }) => needs === undefined || needs === job.needs);
    while (this.struck.length < faults && this.launch?.exit !== 0)
      await this.inject(this.picker.nextFault(possible));
    if (this.launch?.exit !== 0) await this.running().ended;
    this.judge([], atEnd);
  }

  private start(mostBlocks?: number): Launch {
    const { job, seed } = this.plan;
    const resumes = this.state.jobs > (job.prelude === undefined ? 0 : 1) && job.repeats !== true;
    const command = resumes ? "resume" : commandOf(job, seed);
    const queued = this.queue === undefined ? "" : ` --queue ${this.queue.url}`;
    this.vacant = false;
    return (this.launch = new Launch(this.folder, command + queued, mostBlocks));
  }

  private async inject(fault: Fault): Promise<void> {
    if (await fault.strike(this)) {
      this.struck.push(fault.name);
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
      crashes: this.struck.filter((name) => name === ENGINE_CRASH.name).length,
    };
    this.vacant = exit !== undefined;
    this.state = this.vacant ? remains(this.folder) : liveState(this.folder);
    const broken = [...invariants(this.state, evidence)];
    if (broken.length > 0) throw new Error(broken.slice(0, MAX_SHOWN).join("\n"));
  }
}

/** Returns the names of the faults injected. Throws if an invariant is broken. */
export async function brokenTrial(plan: Plan): Promise<string[]> {
  const { job, folder } = plan;
  await furnish(folder, job, plan.seed);
  const queue = job.needs === "queue" ? await Queue.open(folder) : undefined;
  const trial = new Trial(plan, queue);
  try {
    await trial.play();
    return trial.struck;
  } catch (error) {
    const heading = `${job.name} failed after ${trial.struck.join(", ") || "no fault"}`;
    const words = `Its last words:\n${lastWords(trial.launch)}`;
    throw new Error(`${heading}:\n${messageOf(error)}\n\n${words}`, { cause: error });
  } finally {
    await trial.launch?.kill();
    await queue?.close();
  }
}

/** The job without a fault, and without a queue. */
export async function unbrokenTrial(job: Job, folder: string, seed: number): Promise<State> {
  await furnish(folder, job, seed);
  const launch = new Launch(folder, commandOf(job, seed));
  if ((await launch.ended) !== 0) throw new Error(`${job.name} failed:\n${lastWords(launch)}`);
  if (job.writes !== undefined && !existsSync(join(folder, job.writes)))
    throw new Error(`${job.name} did not write ${job.writes}:\n${lastWords(launch)}`);
  const state = remains(folder);
  // A change in the wording of progress would otherwise leave nothing to check against.
  const played = state.runs.slice(job.prelude === undefined ? 0 : 1);
  if (played.length === 0 || played.some(({ id }) => !launch.reported.get(id)))
    throw new Error(`the progress of ${job.name} cannot be read:\n${lastWords(launch)}`);
  return state;
}
