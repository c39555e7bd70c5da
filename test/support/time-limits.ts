const LIMITS_IN_SECONDS = [0.5, 2, 8, 24];

/**
 * For a test in which an engine must overrun a real time limit at one moment and keep it at others.
 * A busy machine can make it overrun any short limit, so a failure is tried again with a longer one.
 * `check` scales its own delays by the limit, so that a fault of ours fails at every length.
 */
export async function withLongEnoughLimit(check, [seconds, ...longer] = LIMITS_IN_SECONDS) {
  try {
    await check(seconds);
  } catch (error) {
    if (longer.length === 0) throw error;
    await withLongEnoughLimit(check, longer);
  }
}
