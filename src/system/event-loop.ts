import { setImmediate as nextTurn } from "node:timers/promises";

/** Lets in the signals and output that have already come. The present turn may be past its poll for them. */
export async function wholeTurn(): Promise<void> {
  await nextTurn();
  await nextTurn();
}
