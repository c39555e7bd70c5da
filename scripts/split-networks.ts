// Splits a file of networks into one file for each variant, as `engines/networks` keeps them. Then
// retraining one variant changes only that variant's file.
//
//     npx tsx scripts/split-networks.ts WEIGHTS FOLDER

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeNetworks, parseNetworks } from "../src/engines/builtin/networks.js";
import { rulesKernel } from "../src/rules/kernel-file.js";
import { Kernel } from "../src/rules/kernel.js";
import { VARIANTS } from "../src/rules/variant.js";

const [file, folder] = process.argv.slice(2);
if (file === undefined || folder === undefined)
  throw new Error("name the file of networks, and the folder to write to");

const { exports } = new Kernel(rulesKernel());
mkdirSync(folder, { recursive: true });
for (const [variant, network] of parseNetworks(readFileSync(file), exports)) {
  const single = makeNetworks(new Map([[variant, network]]), exports);
  writeFileSync(join(folder, `${VARIANTS[variant] ?? variant}.bin`), single);
}
