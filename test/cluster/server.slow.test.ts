import { once } from "node:events";
import { createServer } from "node:tls";
import { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { reachServer } from "../../src/cluster/server.js";
import { freePort } from "../../src/system/network.js";
import { PASSWORD, redisServer } from "../support/redis.js";
import { until, workspace } from "../support/workspace.js";

test("TLS sends the server's name, but never an address", async () => {
  const names = [];
  const server = createServer({
    SNICallback: (name, done) => (names.push(name), done(new Error("no certificate"))),
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  for (const host of ["localhost", "127.0.0.1"])
    await expect(reachServer(`rediss://${host}:${server.address().port}`)).rejects.toThrow("reach");
  expect(names).toEqual(["localhost"]);
});

test("a server at its maxmemory is refused at the start", async (context) => {
  const { url } = await redisServer(context, () => ["--maxmemory", "1"]);
  await expect(reachServer(url)).rejects.toThrow("is out of memory; raise its maxmemory");
});

test("a replica is refused", async (context) => {
  const primary = await redisServer(context);
  const { url } = await redisServer(context, () => ["--replicaof", "127.0.0.1", `${primary.port}`]);
  await expect(reachServer(url)).rejects.toThrow("is a read-only replica");
});

test("Redis Cluster is refused", async (context) => {
  const { folder } = workspace();
  const bus = String(await freePort("127.0.0.1"));
  const flags = ["--cluster-enabled", "yes", "--cluster-port", bus, "--dir", folder];
  const { url } = await redisServer(context, () => flags);
  for (const database of ["", "/1"])
    await expect(reachServer(url + database)).rejects.toThrow("is part of a Redis Cluster");
});

test("a run says that its server is full, and goes on when there is room", async (context) => {
  const { url, port } = await redisServer(context);
  const admin = new Redis({ port, password: PASSWORD });
  onTestFinished(() => admin.disconnect());
  const space = workspace();
  const run = space.start(`match classic material --nodes 10 --pairs 2 --json --queue ${url}`);
  await until(() =>
    run.output.stderr.includes(`"damarena worker --queue redis://127.0.0.1:${port}"`),
  );
  await until(() => admin.exists("damarena:postings"));
  await admin.config("SET", "maxmemory", "1");
  await until(() => run.output.stderr.includes("is out of memory"));
  await admin.config("SET", "maxmemory", "0");
  space.start(`worker --queue ${url} --concurrency 1 --time-factor 1`);
  const { stdout, stderr } = await run.done;
  expect(JSON.parse(stdout).games).toBe(4);
  expect(stderr).not.toContain("does not answer");
});

test.for([
  ["5.0.14", "is Redis 5.0.14; the queue needs 6.2 or later"],
  ["6.0.20", "is Redis 6.0.20; the queue needs 6.2 or later"],
  ["6.2.0", "accepted"],
  ["10.0.1", "accepted"],
])("a server of version %s: %s", async ([version, answer], context) => {
  const { url } = await redisServer(context);
  const info = vi.spyOn(Redis.prototype, "info").mockImplementation(async (done) => {
    const text = `redis_version:${version}\r\n`;
    done?.(null, text);
    return text;
  });
  onTestFinished(() => info.mockRestore());
  expect(await reachServer(url).then(() => "accepted", String)).toContain(answer);
});
