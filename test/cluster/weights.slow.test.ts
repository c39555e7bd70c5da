import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream/promises";
import { setImmediate as settle, setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test, vi } from "vitest";
import { InstalledEngines } from "../../src/cluster/installed.js";
import { runSpecOf } from "../../src/cluster/messages.js";
import { makeNetworks, parseNetworks } from "../../src/engines/builtin/networks.js";
import { resolveEngine } from "../../src/engines/definitions/resolve.js";
import { rulesKernel } from "../../src/rules/kernel-file.js";
import { Kernel } from "../../src/rules/kernel.js";
import { settingsFrom } from "../../src/run/run-options.js";
import { define } from "../support/engines.js";
import { localEngine } from "../support/local-engine.js";
import { redisServer } from "../support/redis.js";
import { until, workspace } from "../support/workspace.js";

/** 4 Mbit/s, at which the 8 MB of a network take longer than one command may. */
const BYTES_PER_MS = 500;
const MATCH = "random --nodes 50 --pairs 1 --max-moves 3 --book ballot --json";

/** A slow link to the server. It counts the bytes that cross it in both directions. */
async function slowLink(server) {
  const link = { url: "", bytes: 0 };
  async function* throttle(chunks) {
    for await (const chunk of chunks) {
      link.bytes += chunk.length;
      await sleep(chunk.length / BYTES_PER_MS);
      yield chunk;
    }
  }
  const proxy = createServer((near) => {
    const far = connect(server.port, "127.0.0.1");
    void Promise.allSettled([pipeline(near, throttle, far), pipeline(far, throttle, near)]);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void proxy.close());
  await once(proxy, "listening");
  link.url = server.url.replace(/\d+$/, proxy.address().port);
  return link;
}

/** Defines `mine` with the shipped networks in a file that no worker has, and returns its size. */
function ownNetwork(space) {
  const { exports } = new Kernel(rulesKernel());
  const { player, assets } = localEngine("neural");
  const networks = parseNetworks(assets.get(player.definition.weights), exports);
  const bytes = makeNetworks(new Map(networks).set(99, new Uint8Array()), exports);
  space.write("engines/mine.bin", bytes);
  define(space, "mine", { weights: "mine.bin", options: { evaluation: "neural" } });
  return bytes.length;
}

function startWorker(machine, { url }) {
  const env = { DAMARENA_CACHE: machine.path("cache") };
  return machine.start(`worker --queue ${url} --concurrency 1 --time-factor 1`, { env });
}

test("weights that a worker has installed cross neither link", async (context) => {
  const link = await slowLink(await redisServer(context));
  startWorker(workspace(), link);
  const { stdout } = await workspace().run(`match neural ${MATCH} --queue ${link.url}`);
  expect(JSON.parse(stdout).games).toBe(2);
  expect(link.bytes).toBeLessThan(2_000_000);
});

test("other weights cross slow links once, even if the server restarts meanwhile", async (context) => {
  const server = await redisServer(context);
  const [up, down] = [await slowLink(server), await slowLink(server)];
  const [home, machine] = [workspace(), workspace()];
  const size = ownNetwork(home);
  const worker = startWorker(machine, down);
  const run = home.start(`match mine ${MATCH} --queue ${up.url}`);
  await until(() => down.bytes > size / 10);
  await server.stop();
  await server.start();
  expect(JSON.parse((await run.done).stdout).games).toBe(2);
  expect(down.bytes).toBeGreaterThan(size);

  worker.child.kill("SIGKILL");
  const before = up.bytes + down.bytes;
  startWorker(machine, down);
  expect(JSON.parse((await home.run(`match mine ${MATCH} --queue ${up.url}`)).stdout).games).toBe(
    2,
  );
  expect(up.bytes + down.bytes - before).toBeLessThan(size / 4);
});

test("a worker downloads weights once for two runs, and does not keep them in memory", async () => {
  const space = workspace();
  vi.stubEnv("DAMARENA_CACHE", space.path("cache"));
  onTestFinished(() => void vi.unstubAllEnvs());
  ownNetwork(space);
  const { player } = await resolveEngine(space.path("engines/mine.toml"));
  const [wanted] = runSpecOf(
    { players: [player], settings: settingsFrom("match", {}) },
    [],
  ).players;
  const installed = new InstalledEngines([]);
  const copies = [];
  const watched = (bytes) => (copies.push(new WeakRef(bytes)), bytes);
  const download = async () => watched(readFileSync(space.path("engines/mine.bin")));
  const find = async () =>
    void watched((await installed.find(wanted, download)).assets.get(wanted.weights));
  await Promise.all([find(), find()]);

  await settle();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  // One copy was downloaded, and each run read one from the cache.
  expect(copies.map((copy) => copy.deref()?.length)).toEqual([undefined, undefined, undefined]);
  expect(installed.definitions().broken).toEqual([]);
});
