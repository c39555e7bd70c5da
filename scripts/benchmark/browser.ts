// Compares the engine's speed in the page's worker with its speed in Node. Both do the same search.

import { chromium, type Browser } from "playwright-core";
import type { Order, Reply } from "../../src/web/client/engine/messages.js";
import {
  ENGINES_PATH,
  KERNEL_PATH,
  WORKER_PATH,
  type EngineList,
} from "../../src/web/engine-files.js";
import { damarena, leastOf, MAIN, show, whileRunning } from "./measure.js";
import { START } from "./peers.js";

const NODES = 10_000_000;
const HASH_MB = 16;

interface Task {
  /** All but the last order only load the weights. */
  readonly orders: readonly Order[];
  readonly kernelPath: string;
  readonly workerPath: string;
}

/** Runs in the page. The worker is new, so the time includes the optimising of its code. */
async function timeLastOrder({ orders, kernelPath, workerPath }: Task): Promise<number> {
  const code = new Uint8Array(await (await fetch(kernelPath)).arrayBuffer());
  const setup = { kernel: { code, module: await WebAssembly.compile(code) }, stopFlag: undefined };
  const worker = new Worker(workerPath);
  let secondsPerNode = NaN;
  for (const order of orders) {
    for (let file: Order["file"], done = false; !done;) {
      const startMs = performance.now();
      worker.postMessage({ ...order, setup, file }, []);
      const reply = await new Promise<Reply>((resolve) =>
        worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
          if (data.kind !== "depth") resolve(data);
        }),
      );
      if (reply.kind === "error") throw new Error(reply.message);
      if (reply.kind === "needs") {
        const { path } = reply;
        file = { path, bytes: new Uint8Array(await (await fetch(path)).arrayBuffer()) };
      } else if (reply.kind === "result" && reply.result !== undefined && "nodes" in reply.result) {
        secondsPerNode = (performance.now() - startMs) / 1000 / reply.result.nodes;
        done = true;
      }
    }
  }
  return secondsPerNode;
}

async function compare(browser: Browser, site: string, name: string): Promise<void> {
  const { engines }: EngineList = await (await fetch(`${site}/${ENGINES_PATH}`)).json();
  const engine = engines.find((each) => each.name === name);
  if (engine === undefined) throw new Error(`the page does not offer ${name}`);
  const orders = [1, NODES].map((nodes): Order => ({
    job: {
      kind: "search",
      engine,
      options: { hash: HASH_MB },
      limit: { nodes },
      lines: 1,
      seed: 0,
    },
    game: { variant: "international", fen: START, moves: [] },
  }));
  const inChromium = async (): Promise<number> => {
    const page = await browser.newPage();
    await page.goto(site);
    const task = { orders, kernelPath: KERNEL_PATH, workerPath: WORKER_PATH };
    return page.evaluate(timeLastOrder, task).finally(() => page.close());
  };
  const inNode = async (): Promise<number> => {
    const { data } = await damarena<{ nodes: number; seconds: number }>(
      `analyse --engine ${name}:hash=${HASH_MB} --nodes ${NODES} --fen ${START}`,
    );
    return data.seconds / data.nodes;
  };
  const [browserTime = NaN, nodeTime = NaN] = await leastOf(4, inChromium, inNode);
  show(`search in Chromium ${browser.version()}, ${name}`, 1e-6 / browserTime, "M nodes/s");
  show("  compared with Node", nodeTime / browserTime, "times its speed");
}

/** `program` is the path of Chromium. */
export async function inBrowser(program: string): Promise<void> {
  const serve = [process.execPath, MAIN, "serve", "--port", "0", "--db", "none.sqlite"];
  await whileRunning(serve, /http:\/\/[\d.:]+/, async (site) => {
    const browser = await chromium.launch({ executablePath: program });
    try {
      for (const name of ["pattern", "neural"]) await compare(browser, site, name);
    } finally {
      await browser.close();
    }
  });
}
