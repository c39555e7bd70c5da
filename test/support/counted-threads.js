// Preloaded into damarena. Adds a line to the file THREADS_FILE for each thread that is started.

import { appendFileSync } from "node:fs";

process.on("worker", () => appendFileSync(process.env.THREADS_FILE, "thread\n"));
