// Sends the lines of a match's log to two Hub engines again, and only waits for their answers. It
// prints its CPU seconds for each move, which is the least that any Node program could use.
//
//   node bare-hub.js LOG COMMAND...

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";

const [log = "", command = "", ...args] = process.argv.slice(2);
/**
 * The commands after which an engine answers, each with the start of the answer's last line.
 * @type {Record<string, string>}
 */
const ANSWERS = { hub: "wait", init: "ready", ping: "pong", go: "done" };

/** @typedef {{ input: NodeJS.WritableStream, unsent: string }} Engine */

/** @type {Map<string, Engine>} */
const engines = new Map();
/** @type {{ input: NodeJS.WritableStream, text: string, answer: string }[]} */
const exchanges = [];
let awaited = "";
let startUsage = process.cpuUsage();

/** @returns {Engine} */
function startEngine() {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  child.stdout.on("data", (chunk) => chunk.includes(awaited) && sendNext());
  return { input: child.stdin, unsent: "" };
}

// Copy 0 of an engine is only started for a check before the run.
const SENT_LINE = /^\S+ (\S+#1) > (([\w-]+).*)$/gm;

for (const [, label = "", line, word = ""] of readFileSync(log, "utf8").matchAll(SENT_LINE)) {
  const engine = engines.get(label) ?? startEngine();
  engines.set(label, engine);
  engine.unsent += `${line}\n`;
  const answer = ANSWERS[word];
  if (answer === undefined) continue;
  exchanges.push({ input: engine.input, text: engine.unsent, answer });
  engine.unsent = "";
}

/** The first quarter is not timed, so that start-up and compilation are left out. */
const firstTimed = Math.floor(exchanges.length / 4);
let sent = 0;

/** @returns {void} */
function sendNext() {
  if (sent === firstTimed) startUsage = process.cpuUsage();
  const exchange = exchanges[sent++];
  if (exchange !== undefined) {
    awaited = exchange.answer;
    exchange.input.write(exchange.text);
    return;
  }
  const { user, system } = process.cpuUsage(startUsage);
  const moves = exchanges.slice(firstTimed).filter(({ answer }) => answer === "done").length;
  console.log((user + system) / 1e6 / moves);
  for (const { input } of engines.values()) input.end("quit\n");
}

sendNext();
