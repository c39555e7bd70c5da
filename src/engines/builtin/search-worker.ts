import { parentPort, workerData } from "node:worker_threads";
import { adoptRulesKernel } from "../../rules/kernel-file.js";
import { StopFlag } from "../../system/pool/stop-flag.js";
import { errorReply, GameReceiver, playRequest, type Reply, type Request } from "../remote.js";
import { BuiltinEngine } from "./builtin-engine.js";
import type { SearchThreadSetup } from "./threaded.js";

const { player, resources, rules, stopMemory }: SearchThreadSetup = workerData;
adoptRulesKernel(rules);
const stop = new StopFlag(stopMemory);
const engine = new BuiltinEngine(player, resources, () => stop.raised);
const games = new GameReceiver();

function send(reply: Reply): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread's port has no origin
  parentPort?.postMessage(reply);
}

async function handleRequest(request: Request): Promise<Reply> {
  if (request.kind === "configure") {
    engine.configure(request.options);
    return { kind: "ready" };
  }
  if (request.kind !== "analyse") {
    const reply = await playRequest(engine, games, request);
    return reply.kind === "choice" ? { ...reply, line: engine.lastLine() } : reply;
  }
  const analysis = engine.analyse(games.apply(request.update), request.limit, {
    forced: request.forced,
    lines: request.lines,
    onDepth: (step) => send({ kind: "depth", analysis: step }),
  });
  return { kind: "analysis", analysis };
}

// Each search finishes before the next request is read, so the replies stay in order.
parentPort?.on(
  "message",
  (request: Request) => void handleRequest(request).catch(errorReply).then(send),
);
