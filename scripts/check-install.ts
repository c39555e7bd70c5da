// Installs damarena in each way that users do, with each Node and npm, and uses it. It needs
// micromamba and the package registries. To choose: `-- git tarball --node 24 --npm 12`.

import { strict as assert } from "node:assert";
import { parseArgs } from "node:util";
import { makeToolchain } from "./check-install/toolchain.js";
import { checkUses } from "./check-install/uses.js";
import { WAYS } from "./check-install/ways.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    node: { type: "string", multiple: true, default: ["newest", "24", "22", "20"] },
    npm: { type: "string", multiple: true, default: ["12", "11", "10"] },
  },
});

const ways = (positionals.length > 0 ? positionals : Object.keys(WAYS)).map((name) => {
  const install = WAYS[name];
  assert(install !== undefined, `the ways are ${Object.keys(WAYS).join(", ")}`);
  return { name, install };
});

let [passed, failed] = [0, 0];
for (const node of values.node) {
  for (const npm of values.npm) {
    const toolchain = makeToolchain(node, npm);
    if (toolchain === undefined) {
      console.log(`Node ${node}: npm ${npm} does not support it`);
      continue;
    }
    const { nodeVersion, npmVersion, hasCompiler } = toolchain;
    console.log(`Node ${nodeVersion}, npm ${npmVersion}, ${hasCompiler ? "a" : "no"} compiler`);
    for (const { name, install } of ways) {
      console.log(`  ${name}`);
      try {
        await checkUses(install(toolchain));
        passed += 1;
      } catch (error) {
        console.log(`FAILED: ${String(error)}`);
        failed += 1;
      }
    }
  }
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 && passed > 0 ? 0 : 1;
