// The actions on a lab's queued tests. Any member may act on any test,
// and that member's name is recorded.

import { LIMITS } from "../input/limits.js";
import { wholeNumber } from "../input/values.js";
import { whole } from "../results/wording/numbers.js";
import { saveAssets } from "../store/assets.js";
import {
  addEvent,
  countWaiting,
  findTest,
  insertTest,
  isOpen,
  setPriority,
  setState,
  type Test,
  type TestState,
} from "../store/lab/tests.js";
import type { Member } from "../store/lab/tokens.js";
import type { Store } from "../store/store.js";
import { InputError } from "../system/errors.js";
import type { PlannedTest } from "./test-file.js";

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

// Call each of the functions below inside a transaction.

export function submit(
  store: Store,
  member: Member,
  test: PlannedTest & { readonly file: string; readonly priority: number },
): number {
  checkWaitingLimit(store, member);
  saveAssets(store, test.assets);
  const id = insertTest(store, member, test, test.jobFor);
  addEvent(store, id, member, "submitted");
  return id;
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
  setPriority(store, test, priority);
  addEvent(store, id, member, `set its priority to ${priority}`);
}
