// `npm start` plays a short match, and `npm start -- ARGS` runs any command.

import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

await import("./setup.js");

// The challenger is some 250 Elo stronger, so the test passes with any seed, in about 400 games.
const DEMONSTRATION = "match pattern classic --nodes 300 --sprt 0,5";

// None has a flag, because PowerShell drops the `--` and npm would then take the flag for its own.
/** @type {[string, string][]} */
const NEXT = [
  ["serve", "replay these games in a browser, and play one yourself"],
  ["match greedy random", "play engines/greedy.ts, an example to copy for your own engine"],
  ["help", "list all commands"],
];

// npm moves to the package's root, but paths in the arguments are meant from where it was typed.
process.chdir(process.env["INIT_CWD"] ?? ".");
const root = fileURLToPath(new URL("..", import.meta.url));
const start = join(process.cwd(), sep).startsWith(root)
  ? "npm start --"
  : `npm --prefix "${root.slice(0, -1)}" start --`;

const demonstrating = process.argv.length === 2;
if (demonstrating) {
  console.error(`$ ${start} ${DEMONSTRATION}`);
  process.argv.push(...DEMONSTRATION.split(" "));
}
await import(new URL("../dist/cli/main.js", import.meta.url).href);

if (demonstrating && process.exitCode === 0) {
  const steps = NEXT.map(([command, effect]) => `  ${start} ${command}\n      ${effect}`);
  console.log(`\nTo try next:\n${steps.join("\n")}`);
}
