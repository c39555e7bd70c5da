import { spawn } from "node:child_process";
import { once } from "node:events";
import { Redis } from "ioredis";
import { onTestFinished } from "vitest";
import { freePort } from "../../src/system/network.js";
import { onPath } from "./site.js";
import { until, workspace } from "./workspace.js";

const PROGRAM = onPath("redis-server", "valkey-server");

export const PASSWORD = "s3cret/word";

/** A real server on loopback, with a password and no persistence. `flags(port)` may add settings. */
export async function redisServer(context, flags = (_port) => []) {
  if (PROGRAM === undefined)
    context.skip("the queue tests need redis-server or valkey-server on the PATH");
  const port = await freePort("127.0.0.1");
  const folder = workspace().path(".");
  let child;

  async function start() {
    child = spawn(PROGRAM, [
      "--bind",
      "127.0.0.1",
      "--port",
      String(port),
      "--save",
      "",
      // A replica writes what it receives to a file, persistence or not.
      "--dir",
      folder,
      "--requirepass",
      PASSWORD,
      ...flags(port),
    ]);
    let output = "";
    child.stdout.on("data", (text) => (output += text));
    await until(() => /ready to accept/i.test(output));
  }
  async function stop() {
    if (child.kill("SIGKILL")) await once(child, "exit");
  }
  async function keys() {
    const client = new Redis({ port, password: PASSWORD });
    return client.keys("*").finally(() => client.disconnect());
  }

  await start();
  onTestFinished(stop);
  return {
    port,
    url: `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}`,
    start,
    stop,
    keys,
  };
}
