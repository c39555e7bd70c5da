import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Watchdog } from "../../src/game/watchdog.js";

beforeEach(
  () =>
    void vi.useFakeTimers({
      toFake: ["setTimeout", "clearTimeout", "setImmediate", "performance"],
    }),
);
afterEach(() => void vi.useRealTimers());

test.each([
  ["earlier than", 5000, 100],
  ["later than", 100, 5000],
  ["beyond Node's longest timer, unlike", 100, 2 ** 32],
])("a wait ends at its own deadline, which is %s the last one", async (_, lastMs, ownMs) => {
  const watchdog = new Watchdog();
  expect(await watchdog.within(Promise.resolve("move"), performance.now() + lastMs)).toBe("move");
  const ended = vi.fn<(answer: unknown) => void>();
  void watchdog.within(new Promise(() => {}), performance.now() + ownMs).then(ended);
  await vi.advanceTimersByTimeAsync(ownMs - 1);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(5);
  expect(ended).toHaveBeenCalledWith(undefined);
});
