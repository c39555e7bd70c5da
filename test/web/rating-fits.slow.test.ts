import { expect, test } from "vitest";
import { seededRandom } from "../support/arbitrary.js";
import { skipOnWindows } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

const PLAYERS = 3000;

test("the server answers other requests and a signal during a long fit of ratings", async (context) => {
  skipOnWindows(context, "SIGTERM");
  const space = workspace();
  const random = seededRandom(1);
  const games = Array.from({ length: 10 * PLAYERS }, (_, game) => {
    const [white, black] = [game % PLAYERS, Math.floor(PLAYERS * random())];
    return `[Round "${game}"] [White "p${white}"] [Black "p${black}"] 32-28 1-1\n`;
  });
  space.write("club.pdn", games.join(""));
  await space.succeed("import club.pdn");
  const { child, output, done } = space.start("serve --port 0 --json");
  const { url } = JSON.parse(await until(() => output.stdout));

  const fit = fetch(`${url}api/ratings`).then(
    () => "answered",
    () => "cut off",
  );
  for (let request = 0; request < 3; request++)
    expect((await (await fetch(`${url}api/runs`)).json()).runs).toHaveLength(1);
  child.kill("SIGTERM");
  expect(await done).toMatchObject({ status: 0, stderr: expect.not.stringContaining("thread") });
  expect(await fit).toBe("cut off");
});
