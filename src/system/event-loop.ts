import { setImmediate as nextTurn } from "node:timers/promises";

/**
 * Waits until signals and output that have already arrived are delivered. That happens in the event
 * loop's poll phase, which the present turn may have passed, so this waits for a whole further turn.
 */
export async function wholeTurn(): Promise<void> {
  await nextTurn();
  await nextTurn();
}
