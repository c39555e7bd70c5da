import { readFileSync } from "node:fs";
import { request } from "node:http";
import { stringify } from "smol-toml";
import { expect, test } from "vitest";
import { BRIEF, serveLab, tokenIn } from "../support/lab.js";
import { serveSite } from "../support/site.js";
import { until, workspace } from "../support/workspace.js";

const READS = [
  "lab/queue",
  "lab/tests",
  "lab/tests/1",
  "runs",
  "runs/1",
  "runs/1/live",
  "runs/1/games",
  "runs/1/games.pdn",
  "runs/1/games/0/0",
  "runs/1/explanation",
  "ratings",
  "explore",
].map((path) => [path]);
const FOR_MEMBERS = [
  ["lab/catalogue"],
  ["lab/tests", { file: stringify(BRIEF) }],
  ...["pause", "resume", "cancel"].map((order) => [`lab/tests/1/${order}`, {}]),
  ["lab/tests/1/priority", { priority: 1 }],
  ["lab/sign-in", {}],
  ["lab/sign-out", {}],
];

const bearer = (token) => ({ Authorization: `Bearer ${token}` });

async function labWithATest(flags = "") {
  const space = workspace();
  const token = (await space.succeed("lab token ci")).trim();
  const lab = await serveLab(space, token, `--port 0 --concurrency 1 ${flags}`);
  await lab.submit(BRIEF);
  await lab.ended(1);
  /** The status of a request once the limit on wrong tokens allows it. */
  const statusOf = ([path, body], headers) =>
    until(() => lab.call(path, body, headers).then(({ status }) => status !== 429 && status));
  return { space, token, lab, statusOf };
}

test.for(["", "--public"])(
  "each route wants a good token, from its own origin: %s",
  async (flags) => {
    const { space, token, lab, statusOf } = await labWithATest(flags);
    const revoked = await tokenIn(space, "gone");
    const { headers } = await lab.call("lab/sign-in", {}, bearer(revoked));
    const lapsed = { Cookie: headers.get("set-cookie").split(";")[0] };
    expect((await lab.call("lab/catalogue", undefined, lapsed)).status).toBe(200);
    await space.succeed("lab revoke gone");

    for (const route of [...READS, ...FOR_MEMBERS]) {
      const [path, body]: [string?, object?] = route;
      const open = flags === "--public" && READS.includes(route) ? 200 : 401;
      const statuses = {
        none: await statusOf(route, {}),
        inUrl: await statusOf([`${path}?token=${token}`, body], {}),
        lapsed: await statusOf(route, lapsed),
        wrong: await statusOf(route, bearer(`${token}x`)),
        revoked: await statusOf(route, bearer(revoked)),
        foreign: await statusOf(route, { ...bearer(token), Origin: "http://other.invalid" }),
        sibling: await statusOf(route, { ...bearer(token), "Sec-Fetch-Site": "same-site" }),
      };
      const inUrl = open === 401 ? 401 : statuses.inUrl;
      expect(statuses, route[0]).toEqual({
        none: open,
        inUrl,
        lapsed: open,
        wrong: 401,
        revoked: 401,
        foreign: 403,
        sibling: 403,
      });
    }
    expect(space.query("SELECT event FROM submission_events")).toEqual([{ event: "submitted" }]);
    for (const route of READS) expect(await statusOf(route, bearer(token)), route[0]).toBe(200);

    const { tokens } = await space.json("lab tokens");
    expect(tokens.map(({ name, revoked: date }) => [name, date !== null])).toEqual([
      ["ci", false],
      ["gone", true],
    ]);
    lab.child.kill("SIGINT");
    const { status, stdout, stderr } = await lab.done;
    expect(status).toBe(0);
    for (const kept of [stdout, stderr, readFileSync(space.db, "latin1")])
      for (const secret of [token, revoked, lapsed.Cookie.split("=")[1]])
        expect(kept).not.toContain(secret);
  },
);

test.for([
  ["", 401],
  ["--public", 500],
])("only a reader can make a lab build its endgame tables: %s", async ([flags, expected]) => {
  const space = workspace();
  const token = await tokenIn(space, "ci");
  // This cache cannot hold tables, so every attempt to build them fails at once.
  const env = { DAMARENA_CACHE: space.write("cache", "not a folder") };
  const { url } = await serveLab(space, token, `--port 0 --concurrency 1 ${flags}`, env);
  const statusOf = async (headers) =>
    (await fetch(`${url}/engine/tables/K-K.bin`, { headers })).status;
  expect([await statusOf({}), await statusOf(bearer(token))]).toEqual([expected, 500]);
});

test("a body must be JSON, and must say so", async () => {
  const space = workspace();
  const token = await tokenIn(space, "ci");
  const { url } = await serveLab(space, token, "--port 0 --concurrency 1");
  const post = async (type, body) => {
    const headers = { ...bearer(token), "content-type": type };
    const response = await fetch(`${url}/api/lab/tests`, { method: "POST", headers, body });
    return [response.status, (await response.json()).error];
  };
  expect(await post("text/plain", "{}")).toEqual([415, "the body must be application/json"]);
  expect(await post("application/json", "{")).toEqual([400, "the body is not JSON"]);
});

test("each limit is refused by name", async () => {
  const { space, token, lab } = await labWithATest();
  const burst = async (path, body, headers) => {
    const answers = await Promise.all(
      Array.from({ length: 60 }, () => lab.call(path, body, headers)),
    );
    return answers.find(({ status }) => status === 429);
  };
  for (const [path, body] of FOR_MEMBERS.slice(2)) {
    const refused = await burst(path, body, bearer(token));
    expect(refused.error, path).toBe("a client is limited to 10 changes a second");
    expect(refused.headers.get("retry-after")).toBe("1");
  }
  expect((await burst("lab/tests", { file: "x" }, bearer(token))).error).toContain("10 changes");
  expect((await burst("lab/queue", undefined, bearer("x"))).error).toContain("10 wrong tokens");
  expect(await burst("lab/queue", undefined, bearer(token))).toBeUndefined();

  expect((await lab.change("tests", { file: "#".repeat(2 ** 20) })).error).toContain("1 MB");
  expect((await lab.change("tests/1/priority", { priority: 1e7 })).error).toContain("1000000");
  expect((await lab.call("lab/tests?limit=101")).error).toContain("from 1 to 100");
  expect(await lab.test(2)).toMatchObject({ status: 404, error: "there is no test 2" });

  space.query(`WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 1000)
    INSERT INTO jobs (uid, kind, spec, state, owner, started)
    SELECT n, kind, spec, 'paused', owner, started FROM jobs, copies WHERE id = 1`);
  space.query(`INSERT INTO submissions (job, name, commits, file)
    SELECT id, submissions.name, commits, file FROM jobs, submissions WHERE id > 1`);
  expect((await lab.submit(BRIEF)).error).toBe("a token is limited to 1,000 waiting tests");
  const other = bearer(await tokenIn(space, "other"));
  expect((await lab.call("lab/tests", { file: stringify(BRIEF) }, other)).author).toBe("other");
  const { waiting, waitingCount } = await lab.call("lab/queue");
  expect([waiting.length, waitingCount >= 1000]).toEqual([10, true]);
  expect(JSON.parse((await lab.command("list --json")).stdout).tests).toHaveLength(1002);
});

test("behind a proxy, the outside origin is the lab's own, and its cookie is for TLS alone", async () => {
  const origin = "https://lab.example.org";
  const { token, lab } = await labWithATest(`--origin ${origin}`);
  const viaProxy = (path, headers) =>
    new Promise((resolve) => {
      const all = { Host: "lab.example.org", Origin: origin, ...headers };
      request(`${lab.url}/api/lab/${path}`, { method: "POST", headers: all }, (response) =>
        resolve(response.resume()),
      ).end();
    });
  const [cookie] = (await viaProxy("sign-in", bearer(token))).headers["set-cookie"];
  expect(cookie).toMatch(/; HttpOnly; Secure; SameSite=Strict/);
  expect(cookie).not.toContain(token);
  const signedIn = { Cookie: cookie.split(";")[0] };
  expect((await viaProxy("sign-out", signedIn)).statusCode).toBe(200);
  expect((await viaProxy("sign-out", signedIn)).statusCode).toBe(401);

  const guess = (client) =>
    viaProxy("sign-in", { ...bearer("x"), "X-Forwarded-For": `1.1.1.1, ${client}` });
  // Each guess comes from a port of its own, which some proxies write after the address.
  for (const client of ["192.0.2.1", "[2001:db8::1]"]) {
    const ports = Array.from({ length: 60 }, (_, index) => 50_000 + index);
    const answers = await Promise.all(ports.map((port) => guess(`${client}:${port}`)));
    expect(answers.map(({ statusCode }) => statusCode)).toContain(429);
  }
  expect((await guess("192.0.2.2")).statusCode).toBe(401);
});

test("plain serve has no lab, and a merge takes no token and no test", async () => {
  const { space, token, lab } = await labWithATest();
  const plain = await serveSite(space);
  const { stderr } = await space.run(`lab list --to ${plain}`, { env: { DAMARENA_TOKEN: token } });
  expect(stderr).toContain("is not a lab");
  expect((await lab.command("list", "")).stderr).toContain(
    "this needs a token; put yours in DAMARENA_TOKEN",
  );
  expect(await space.refusal(`lab list --to http://${token}@127.0.0.1:1`)).not.toContain(token);
  expect(await space.refusal("lab serve --port 0")).toContain("its lab is being served");

  await space.succeed(`db merge ${space.db} --db merged.db`);
  const count = (table) => space.query(`SELECT * FROM ${table}`, space.path("merged.db")).length;
  expect(["runs", "submissions", "tokens"].map(count)).toEqual([1, 0, 0]);
});
