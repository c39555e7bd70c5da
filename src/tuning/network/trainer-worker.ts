import { parentPort, workerData } from "node:worker_threads";
import { joinKernel } from "../../rules/join-kernel.js";
import { StepParts } from "./step-parts.js";
import type { TrainerSetup } from "./trainer.js";

const { shared, startBytes, partsMemory }: TrainerSetup = workerData;
const parts = new StepParts(joinKernel(shared, startBytes), partsMemory);
// oxlint-disable-next-line unicorn/require-post-message-target-origin -- a thread's port has no origin
parentPort?.postMessage("ready");
parts.help();
