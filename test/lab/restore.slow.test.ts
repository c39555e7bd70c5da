import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { ENDLESS, serveLab, tokenIn } from "../support/lab.js";
import { until, workspace } from "../support/workspace.js";

const PASSING = { engines: ["classic", "random"], book: "ballot", nodes: 30, sprt: "0,100" };

async function stop(lab) {
  lab.child.kill("SIGKILL");
  await lab.done;
}

test.for(["someone else's test", "no test"])(
  "a submission does not wait for its number once a restored lab has %s under it",
  async (successor) => {
    const space = workspace();
    const token = await tokenIn(space, "ci");
    await space.succeed("db backup restored.sqlite");
    if (successor !== "no test") {
      const other = await serveLab(space, token, "--port 0 --concurrency 1 --db restored.sqlite");
      await other.submit(PASSING);
      await until(async () => (await other.test(1)).state === "passed");
      await stop(other);
    }

    const lab = await serveLab(space, token, "--port 0 --concurrency 1");
    const engines = ["classic", "classic:name=twin,centre=1"];
    space.write("mine.toml", stringify({ ...ENDLESS, engines, sprt: "0,0.01" }));
    const waiting = space.start(`lab submit mine.toml --wait --exit-verdict --to ${lab.url}`, {
      env: { DAMARENA_TOKEN: token },
    });
    await until(() => waiting.output.stderr.includes("is in the queue"));
    await stop(lab);
    await serveLab(space, token, `--port ${lab.port} --concurrency 1 --db restored.sqlite`);

    const { status, stderr } = await waiting.done;
    expect(stderr).toContain("no longer has the test that was submitted as number 1");
    expect(status).toBe(1);
  },
);
