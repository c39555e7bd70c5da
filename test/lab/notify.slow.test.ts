import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { define } from "../support/engines.js";
import { BRIEF, ENDLESS, serveLab, tokenIn } from "../support/lab.js";
import { until, workspace } from "../support/workspace.js";

const SECRET = "hook-s3cret";

/** Starts a lab and a webhook on loopback. `answer` gets each response, and the number of posts. */
async function labWithReceiver(answer) {
  const posts = [];
  const server = createServer((request, response) => {
    void json(request).then((body) => answer(response, posts.push(body)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const space = workspace();
  const notify = `--notify http://127.0.0.1:${server.address().port}/${SECRET}`;
  const lab = await serveLab(
    space,
    await tokenIn(space, "ci"),
    `--port 0 --concurrency 1 ${notify}`,
  );
  return { space, lab, posts };
}

test("each test that ends is posted once, with public fields and without mentions or markup", async () => {
  const { space, lab, posts } = await labWithReceiver((response) => response.writeHead(204).end());
  await lab.submit({ ...BRIEF, name: "<!here> @everyone `*a*` & b", note: "private note" });
  await until(() => posts.length === 1);
  const [{ text, blocks, content, ...rest }] = posts;
  expect(text).toMatch(
    /^Test 1 \(&lt;!here&gt; @\u200beveryone `\*a\*` &amp; b\) by ci: finished\.\ndepth=1, 4 games, \+/,
  );
  expect(blocks[0].text).toEqual({ type: "plain_text", text, emoji: false });
  expect(content).toContain("Test 1 (`<!here> @\u200beveryone '*a*' & b`) by `ci`: finished.");
  expect(rest).toMatchObject({
    mrkdwn: false,
    allowed_mentions: { parse: [] },
    url: `${lab.url}/#/lab/1`,
    test: { test: 1, state: "finished" },
  });

  await lab.submit(ENDLESS);
  for (const action of ["pause", "resume", "cancel", "cancel"])
    await lab.change(`tests/2/${action}`);
  define(space, "broken", {
    protocol: "hub",
    command: process.execPath,
    args: ["-e", "console.error('private ' + 'error')"],
  });
  await lab.submit({ ...BRIEF, engines: ["broken", "random"] });
  expect((await lab.ended(3)).error).toContain("private error");
  await until(() => posts.length >= 3);
  expect(posts.map((post) => post.test.state)).toEqual(["finished", "cancelled", "error"]);
  expect(JSON.stringify(posts)).not.toMatch(/private (note|error)/);
});

// Windows has no signal that lets the lab stop in order.
test.skipIf(process.platform === "win32")(
  "a receiver that hangs or fails stops no test, a busy one is tried again, and the URL is never shown",
  async () => {
    const { lab, posts } = await labWithReceiver((response, count) => {
      if (count === 2) response.destroy();
      if (count > 2) response.writeHead(count === 3 ? 429 : 404).end(SECRET);
    });
    for (const number of [1, 2, 3]) {
      await lab.submit(BRIEF);
      await until(() => posts.length >= number);
    }
    await until(() => lab.output.stderr.includes("status 404"));
    expect(posts.map((post) => post.test.test)).toEqual([1, 2, 3, 3]);
    const pages = [await lab.call("lab/queue"), await lab.test(3)];

    lab.child.kill("SIGINT");
    const { stdout, stderr } = await lab.done;
    expect(stderr).toMatch(/test 2: .* cannot reach the receiver/);
    expect(stderr).toMatch(/test 1: .* did not answer in time/);
    expect(stdout + stderr + JSON.stringify(pages)).not.toContain(SECRET);
  },
);

test("a bad URL is refused, and is not shown", async () => {
  for (const url of [SECRET, `ftp://127.0.0.1/${SECRET}`, `http://me:${SECRET}@127.0.0.1/`]) {
    const refusal = await workspace().refusal(`lab serve --port 0 --notify ${url}`);
    expect(refusal).toContain("--notify: expected an http");
    expect(refusal).not.toContain(SECRET);
  }
});
