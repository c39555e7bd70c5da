// A queue on this machine's loopback, with its one worker.

import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { freePort, LOOPBACK } from "../../src/system/network.js";
import { Launch } from "./launch.js";

export const REDIS = ["redis-server", "valkey-server"].find(
  (program) => spawnSync(program, ["--version"]).status === 0,
);

export class Queue {
  private worker: Launch;

  private constructor(
    private readonly folder: string,
    private readonly server: ChildProcess,
    readonly url: string,
  ) {
    this.worker = this.startWorker();
  }

  static async open(folder: string): Promise<Queue> {
    if (REDIS === undefined) throw new Error("there is no redis-server or valkey-server");
    const port = await freePort(LOOPBACK);
    const flags = ["--bind", LOOPBACK, "--port", String(port), "--save", ""];
    const server = spawn(REDIS, flags, { cwd: folder });
    await new Promise<void>((resolve, reject) => {
      let log = "";
      server.once("exit", () => reject(new Error(`${REDIS} did not start:\n${log}`)));
      server.stdout.setEncoding("utf8").on("data", (text: string) => {
        if (/ready to accept/i.test((log += text))) resolve();
      });
    });
    return new Queue(folder, server, `redis://${LOOPBACK}:${port}`);
  }

  async replaceWorker(): Promise<void> {
    await this.worker.kill();
    this.worker = this.startWorker();
  }

  endThread(draw: number): Promise<boolean> {
    return this.worker.endThread(draw);
  }

  async close(): Promise<void> {
    await this.worker.kill();
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  private startWorker(): Launch {
    const flags = "--concurrency 1 --time-factor 1 --lease 1.5";
    return new Launch(this.folder, `worker --queue ${this.url} ${flags}`);
  }
}
