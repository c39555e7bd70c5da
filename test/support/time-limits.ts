const LIMITS_IN_SECONDS = [0.5, 2, 8, 24];

/** An engine overran a limit that it was meant to keep. */
export class UnplannedOverrun extends Error {}

/** Throws if more games were lost by a hang or on time than the test has planned. */
export function checkOverruns(space, planned) {
  const lost = space.query("SELECT detail FROM games WHERE reason IN ('hang', 'time-forfeit')");
  if (lost.length > planned) throw new UnplannedOverrun(JSON.stringify(lost));
}

/**
 * For a test in which an engine must overrun a real time limit at one moment and keep it at others.
 * A busy machine can make it overrun any short limit, so an `UnplannedOverrun` is tried again with a
 * longer one. `check` scales its own delays by the limit, so that a fault of ours fails at every length.
 */
export async function withLongEnoughLimit(check, [seconds, ...longer] = LIMITS_IN_SECONDS) {
  try {
    await check(seconds);
  } catch (error) {
    if (!(error instanceof UnplannedOverrun) || longer.length === 0) throw error;
    await withLongEnoughLimit(check, longer);
  }
}
