// A Hub engine that plays White by rote, and makes its nth move only once the file `go-N` exists.

import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const LINES = ["32-28 19-23 28x19x23", "31-27 20-25"];
let moves = 0;

for await (const line of createInterface({ input: process.stdin })) {
  const [command] = line.split(" ");
  if (command === "hub") console.log("id name=Paced version=1\nwait");
  if (command === "init") console.log("ready");
  if (command === "ping") console.log("pong");
  if (command === "quit") process.exit();
  if (command !== "go") continue;
  const pv = LINES[moves++] ?? "";
  while (!existsSync(`go-${moves}`)) await sleep(10);
  console.log(
    `info depth=${10 + moves} score=0.${moves}5 pv="${pv}"\ndone move=${pv.split(" ")[0]}`,
  );
}
