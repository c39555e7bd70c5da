// The `damarena` that the pages run. It is the built program, with two changes.

import { syncBuiltinESMExports } from "node:module";
import os from "node:os";

// Some output names the number of threads, so every machine counts as one with two cores.
os.availableParallelism = () => 2;
syncBuiltinESMExports();

// Both streams go to one file, which keeps their order. A mark tells their lines apart afterwards.
const write = process.stderr.write.bind(process.stderr);
process.stderr.write = (text, ...rest) => write(String(text).replaceAll("\n", "\x1e\n"), ...rest);

await import("../../dist/cli/main.js");
