import { workerData } from "node:worker_threads";
import { runHelper } from "./helper-threads.js";

runHelper(workerData);
