import { workerData } from "node:worker_threads";
import { tablebaseHost } from "../../endgame/tablebase.js";
import { Kernel } from "../../rules/kernel.js";
import { HelperSignals, HelperState } from "./helper-signals.js";
import type { HelperSetup } from "./helpers.js";

const { shared, startBytes, workspace, tablebase, signalMemory }: HelperSetup = workerData;
const signals = new HelperSignals(signalMemory);

function helpForever(): never {
  const stopRequested = (): boolean => {
    signals.nodes = exports.searchNodes();
    return signals.root === 0 || signals.nodes >= signals.maxNodes;
  };
  const host = { stopRequested, ...tablebaseHost(tablebase) };
  // Zero the memory first, so that this kernel instance allocates every object at the same address
  // as the main thread's instance.
  new Uint8Array(shared.memory.buffer, 0, startBytes).fill(0);
  const { exports } = new Kernel(shared.module, host, shared.memory);
  exports.becomeHelper(workspace);
  for (;;) {
    signals.state = HelperState.Idle;
    signals.waitWhile(HelperState.Idle);
    const { root } = signals;
    if (root !== 0) exports.help(root);
  }
}

try {
  helpForever();
} finally {
  signals.state = HelperState.Failed;
}
