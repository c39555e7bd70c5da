import { workerData } from "node:worker_threads";
import { runHelper } from "./helpers.js";

runHelper(workerData);
