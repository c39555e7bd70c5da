// The actions on a lab's queued tests. Any member may act on any test,
// and that member's name is recorded.

import { shortIdentity } from "../engines/player.js";
import { LIMITS } from "../input/limits.js";
import { wholeNumber } from "../input/values.js";
import { whole } from "../results/wording/numbers.js";
import { loadAsset, saveAssets } from "../store/assets.js";
import { stepsOfJob } from "../store/jobs.js";
import {
  addEvent,
  countWaiting,
  fileOfTest,
  findTest,
  insertTest,
  isOpen,
  setPlan,
  setPriority,
  setState,
  type NewTest,
  type Test,
  type TestState,
} from "../store/lab/tests.js";
import type { Member } from "../store/lab/tokens.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";
import type { Caps } from "./caps.js";
import { planTest, type PlannedTest } from "./test-file.js";
import { jobOfTest, uploadOf } from "./test-job.js";

export const PRIORITY = wholeNumber(-1_000_000, 1_000_000);

export const ACTION_NAMES = ["pause", "resume", "cancel"] as const;

export type ActionName = (typeof ACTION_NAMES)[number];

interface Action {
  readonly from: readonly TestState[];
  readonly to: TestState;
  /** In these states the action does nothing and succeeds, so repeating a request is harmless. */
  readonly done: readonly TestState[];
  readonly event: string;
}

const ACTIONS: Readonly<Record<ActionName, Action>> = {
  pause: { from: ["waiting", "running"], to: "paused", done: ["paused"], event: "paused" },
  resume: {
    from: ["paused", "error"],
    to: "waiting",
    done: ["waiting", "running"],
    event: "resumed",
  },
  cancel: {
    from: ["waiting", "running", "paused"],
    to: "cancelled",
    done: ["cancelled"],
    event: "cancelled",
  },
};

/** The actions that would change a test in this state. */
export function actionsFor(state: TestState): ActionName[] {
  return ACTION_NAMES.filter((name) => ACTIONS[name].from.includes(state));
}

export function testNumbered(store: Store, id: number): Test {
  const test = findTest(store, id);
  if (test === undefined) throw new InputError(`there is no test ${id}`);
  return test;
}

export function checkWaitingLimit(store: Store, member: Member): void {
  if (countWaiting(store, member) >= LIMITS.waitingTests)
    throw new InputError(`a token is limited to ${whole(LIMITS.waitingTests)} waiting tests`);
}

/** Whether the test stopped with an error before its first run, as it does when a build fails. */
function failedToStart(store: Store, { state, job }: Test): boolean {
  return state === "error" && stepsOfJob(store, job).length === 0;
}

/**
 * Plans a test from git again if it failed to start, because its author may have pushed a repair.
 * Nothing has been played, so the results of different commits cannot be mixed.
 */
export async function planAgain(
  store: Store,
  test: Test,
  caps: Caps,
): Promise<PlannedTest | undefined> {
  if (test.commits.length === 0 || !failedToStart(store, test)) return undefined;
  const upload = uploadOf(jobOfTest(store, test));
  const weights = upload === null ? undefined : loadAsset(store, upload);
  if (upload !== null && weights === undefined)
    throw new InputError(`the weights of test ${test.id} are missing; submit it again`);
  return planTest(fileOfTest(store, test.id), caps, weights);
}

// Call each of the functions below inside a transaction.

export function submit(store: Store, member: Member, test: PlannedTest & NewTest): number {
  checkWaitingLimit(store, member);
  saveAssets(store, test.assets);
  const id = insertTest(store, member, test, test.jobFor);
  addEvent(store, id, member, "submitted");
  return id;
}

/** Gives a test the plan from `planAgain`, if one of its branches has moved to another commit. */
export function followBranches(store: Store, member: Member, id: number, plan: PlannedTest): void {
  const test = testNumbered(store, id);
  const moves = test.commits.flatMap(({ engine, revision, commit }) => {
    const now = plan.commits.find((own) => own.engine === engine && own.revision === revision);
    if (now === undefined || now.commit === commit) return [];
    return `moved ${revision} from ${shortIdentity(commit)} to ${shortIdentity(now.commit)}`;
  });
  // Someone else may have resumed the test while its repository was being fetched.
  if (moves.length === 0 || !failedToStart(store, test)) return;
  saveAssets(store, plan.assets);
  setPlan(store, test, plan.commits, plan.jobFor(id).spec);
  for (const move of moves) addEvent(store, id, member, move);
}

/** Returns true if the action ended the test. */
export function applyAction(store: Store, member: Member, id: number, name: ActionName): boolean {
  const test = testNumbered(store, id);
  const { state } = test;
  const { from, to, done, event } = ACTIONS[name];
  if (done.includes(state)) return false;
  if (!from.includes(state))
    throw new InputError(`test ${id} has ended (${state}), and cannot be ${event}`);
  setState(store, test, to);
  addEvent(store, id, member, event);
  return !isOpen(to);
}

export function prioritise(store: Store, member: Member, id: number, priority: number): void {
  const test = testNumbered(store, id);
  const { state } = test;
  if (!isOpen(state))
    throw new InputError(`test ${id} has ended (${state}), and has left the queue`);
  if (priority === test.priority) return;
  setPriority(store, test, priority);
  addEvent(store, id, member, `set its priority to ${priority}`);
}
