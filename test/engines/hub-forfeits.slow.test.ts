import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { strays } from "../support/engines.js";
import { checkOverruns, UnplannedOverrun, withLongEnoughLimit } from "../support/time-limits.js";
import { workspace } from "../support/workspace.js";
import { play } from "./hub-match.js";

const endings = (space) =>
  space.query("SELECT reason, termination, detail FROM games ORDER BY number");

async function expectOneLoss(script, options, { reason, termination, detail }) {
  const space = workspace();
  const report = await play(space, { ...script, once: true }, options);
  checkOverruns(space, 1);
  expect(endings(space)).toMatchObject([
    { reason, termination, detail: expect.stringMatching(detail) },
    { reason: "move-limit" },
  ]);
  expect(report.players.map(({ forfeits }) => forfeits)).toEqual([{ [reason]: 1 }, {}]);
  expect(strays(space)).toEqual([]);
}

test.for([
  ["crash", "crash", "abandoned", /status 3; position .*assertion failed: x > 0/],
  ["illegal", "illegal-move", "rules infraction", /position .*it sent "done move=1-50"/],
  ["garbage", "unreadable-move", "rules infraction", /it sent "done move=e2e4"/],
  ["endless", "unreadable-move", "rules infraction", /limited to 1 MB/],
  ["complain", "gave-up", "abandoned", /it reported the error "illegal move"/],
])("%s loses that game, and the next is normal", ([deed, reason, termination, detail]) =>
  expectOneLoss({ on: { 2: deed } }, {}, { reason, termination, detail }),
);

test("a hang loses that game, and the next is normal", () =>
  withLongEnoughLimit((seconds) =>
    expectOneLoss(
      { on: { 2: "hang" } },
      { hangTimeout: seconds },
      {
        reason: "hang",
        termination: "abandoned",
        detail: `hang timeout of ${seconds} s; position`,
      },
    ),
  ));

test("a late move loses that game, and the next is normal", () =>
  withLongEnoughLimit((seconds) =>
    expectOneLoss(
      { on: { 2: "late" }, lateMs: 2000 * seconds + 500 },
      { tc: String(seconds) },
      { reason: "time-forfeit", termination: "time forfeit", detail: /^\d+ ms over; position/ },
    ),
  ));

test("every wait on an engine has a limit, which the message names", async () => {
  const space = workspace();
  await expect(play(space, { silent: true }, { startupTimeout: 0.3 })).rejects.toThrow(
    'engine "mine": no "wait" in answer to "hub" within 0.3 s',
  );
  expect(existsSync(space.db)).toBe(false);
  await withLongEnoughLimit(async (seconds) => {
    const report = await play(space, { loadMs: 600_000 }, { startupTimeout: seconds }).catch(
      (error) => ({ error: error.message }),
    );
    if (report.error?.includes('no "wait"')) throw new UnplannedOverrun(report.error);
    expect(report).toMatchObject({
      status: "failed",
      games: 0,
      error: expect.stringContaining(
        `no "ready" in answer to "init" within ${seconds} s; --startup-timeout`,
      ),
    });
  });
  expect(strays(space)).toEqual([]);
});
