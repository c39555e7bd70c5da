// A Hub engine that misreads its limit. It passes each line on to the command in its other arguments,
// after multiplying the numbers of a `level` line as its first argument says: { "nodes": 20 }.
// With { "always": "move-time=1" } it ignores its limit, and takes that one.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [factors, ...command] = process.argv.slice(2);
const factorOf = JSON.parse(factors);
const engine = spawn(process.execPath, command, { stdio: ["pipe", "inherit", "inherit"] });
engine.on("exit", () => process.exit());

const multiply = (_, key, value) => `${key}=${value * (factorOf[key] ?? 1)}`;
const misread = (line) =>
  factorOf.always ? `level ${factorOf.always}` : line.replaceAll(/([\w-]+)=([\d.]+)/g, multiply);
for await (const line of createInterface({ input: process.stdin }))
  engine.stdin.write(`${line.startsWith("level ") ? misread(line) : line}\n`);
engine.stdin.end();
