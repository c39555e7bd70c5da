// A scripted Hub engine. It plays the first legal move, except as its first argument says:
//
//   { "on": { "3": "crash" }, "once": true, ... }
//
// `on` names what to do on the nth search of the process, or with "all" on each. With `once` only
// the first process to get there does so. `errors` has the text of an error to send at a line that begins so.
// Each process notes its id in the file `pids`.

import { spawn } from "node:child_process";
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const script = JSON.parse(process.argv[2] ?? "{}");
const { parseFen } = await import(script.library);
const say = (text) => process.stdout.write(`${text}\n`);
const textOf = ({ from, to, captures }) =>
  captures.length > 0 ? [from, to, ...captures].join("x") : `${from}-${to}`;
appendFileSync("pids", `${process.pid}\n`);

let position;
let searches = 0;
let pondering;

function positionIn(line) {
  const [, board, moves = ""] = /pos=(\w+)(?: moves="(.*)")?/.exec(line);
  const list = (man) =>
    board
      .split("")
      .flatMap((piece, square) =>
        square > 0 && piece.toLowerCase() === man ? `${piece === man ? "" : "K"}${square}` : [],
      );
  let reached = parseFen(`${board[0]}:W${list("w").join()}:B${list("b").join()}`);
  for (const text of moves.split(" ").filter(Boolean)) {
    reached = reached.play(reached.legalMoves().find((move) => textOf(move) === text));
  }
  return reached;
}

function done() {
  const [move] = position.legalMoves();
  const [reply] = position.play(move).legalMoves();
  return `done move=${textOf(move)}${reply ? ` ponder=${textOf(reply)}` : ""}`;
}

const DEEDS = {
  crash() {
    console.error("assertion failed: x > 0");
    process.exit(3);
  },
  killed: () => process.kill(process.pid, "SIGKILL"),
  hang: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  illegal: () => say("done move=1-50"),
  garbage: () => say("done move=e2e4"),
  endless: () => process.stdout.write("x".repeat(2 ** 21)),
  complain: () => say('error message="illegal move"'),
  async late() {
    await sleep(script.lateMs);
    say(done());
  },
  rebuild() {
    writeFileSync("weights", "new");
    say(done());
  },
  async untidy() {
    process.stderr.write("done move=1-50\n".repeat(searches === 1 ? 300_000 : 1));
    const text = `chatter\r\ninfo depth=7 score=-1.25 nodes=99\r\ninfo nodes=120\r\n${done()}\r\n`;
    process.stdout.write(text.slice(0, -9));
    await sleep(1);
    process.stdout.write(text.slice(-9));
  },
};

async function search() {
  searches++;
  const deed = script.on?.[searches] ?? script.on?.all;
  if (deed === undefined || (script.once && existsSync("done-once"))) return void say(done());
  writeFileSync("done-once", "");
  await DEEDS[deed]();
}

if (script.daemon) {
  const idle = ["-e", "setTimeout(() => {}, 1e6)"];
  const child = spawn(process.execPath, idle, { stdio: "ignore", detached: true });
  appendFileSync("pids", `${child.pid}\n`);
}

if (script.stubborn) {
  const child = spawn(process.execPath, ["-e", "setTimeout(() => {}, 1e6)"], { stdio: "inherit" });
  appendFileSync("pids", `${child.pid}\n`);
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command] = line.split(" ");
  for (const [start, message] of Object.entries(script.errors ?? {}))
    if (`${line} `.startsWith(`${start} `)) say(`error message="${message}"`);
  if (command === "ping" && script.noPing) continue;
  if (command === "hub" && !script.silent) {
    if (!script.old) say("id name=Scripted version=1");
    say('param name=variant value=normal type=enum values="normal bt"');
    say("param name=tt-size value=24 type=int min=16 max=30");
    say('param name=weights value="" type=string');
    say('param name="Play Level" value=1 type=int min=1 max=9');
    say("param name=ponder value=false type=bool\nwait");
  } else if (command === "init") {
    await sleep(script.loadMs ?? 0);
    say("init eval\nready");
  } else if (command === "ping") say("pong");
  else if (command === "pos") position = positionIn(line);
  else if (line === "go ponder") pondering = done();
  else if (command === "go") await search();
  else if (pondering && (command === "stop" || command === "ponder-hit")) {
    say(pondering);
    pondering = undefined;
  } else if (command === "quit" && !script.stubborn) process.exit();
}
