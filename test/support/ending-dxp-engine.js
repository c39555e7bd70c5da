// A DXP engine that answers each game request with the next of the given messages, and repeats the
// last one. It adds its process id to the file `pids` for each game.

import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:net";

const [port, ...answers] = process.argv.slice(2);

createServer((socket) => {
  let unread = "";
  let playing = false;
  socket.on("error", () => {}).on("close", () => process.exit());
  socket.on("data", (piece) => {
    const messages = (unread + piece).split("\0");
    unread = messages.pop();
    for (const message of messages) {
      if (message.startsWith("E") && playing) socket.write("E00\0");
      if (message.startsWith("E")) playing = false;
      if (!message.startsWith("R")) continue;
      appendFileSync("pids", `${process.pid}\n`);
      const games = readFileSync("pids", "utf8").trim().split("\n").length;
      const answer = answers[games - 1] ?? answers.at(-1);
      playing = answer.startsWith("M");
      socket.write(`A${"ending".padEnd(32)}0\0${answer}\0`);
    }
  });
}).listen(Number(port), "127.0.0.1");
