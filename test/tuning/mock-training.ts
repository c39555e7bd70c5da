// An external engine whose weights are the depth of its search, and a trainer that does as it is told.

import { existsSync } from "node:fs";
import { define } from "../support/engines.js";

const ENGINE = `
import { readFileSync } from "node:fs";
export const options = [{ name: "weights", type: "text", default: "" }];
const gain = (position, move, depth) => {
  if (depth === 0) return 0;
  if (depth === 1) return move.captures.length;
  const next = position.play(move);
  const replies = next.legalMoves().map((reply) => gain(next, reply, depth - 1));
  return move.captures.length - Math.max(-100, ...replies);
};
export default ({ weights }) => {
  const text = weights === "" ? "0" : readFileSync(weights, "utf8");
  if (text === "garbage") throw new Error("not a file of weights");
  return {
    think({ position, moves }) {
      if (text === "crash") process.exit(3);
      while (text === "hang");
      if (text === "late crash" && moves.length > 0) process.exit(3);
      const legal = position.legalMoves();
      const gains = legal.map((move) => gain(position, move, parseInt(text) || 0));
      const best = legal.filter((_, index) => gains[index] === Math.max(...gains));
      return { move: best[moves.length % best.length], score: 100 * Math.max(...gains) };
    },
  };
};`;

const TRAINER = `
import * as fs from "node:fs";
const [positions, previous, out, round, word] = process.argv.slice(2);
const { mtimeMs } = fs.statSync(positions);
const data = fs.readFileSync(positions, "latin1");
const groups = [...new Set(data.match(/^\\d+(?=,)/gm))].join();
const call = { round, word, head: data.slice(0, 31), groups, mtimeMs, previous: previous && fs.readFileSync(previous, "utf8") };
fs.appendFileSync("../calls", JSON.stringify(call) + "\\n");
fs.appendFileSync("../pids", process.pid + "\\n");
const deed = JSON.parse(fs.readFileSync("../plan.json", "utf8"))[round - 1];
console.log("loss 0.5\\nloss 0.25 validation 0.375");
if (deed.write !== undefined) fs.writeFileSync(out + (deed.ending ?? ""), deed.write);
if (deed.say) console.error(deed.say);
if (deed.hang) setInterval(() => {}, 1000);
process.exitCode = deed.status ?? 0;`;

export const COMMAND = [
  process.execPath,
  "train.mjs",
  "{positions}",
  "{previous}",
  "{out}",
  "{round}",
];
export const TABLE = { command: COMMAND, format: "csv", option: "weights" };

export const ROUNDS =
  "tune rounds mine --name r --games 20 --nodes 1 --sprt 0,100 --elo-pairs 6 --seed 1 --concurrency 1";

/** What the trainer is to do in each round. A text is the weights to write. */
export function plan(space, ...deeds) {
  const full = deeds.map((deed) => (typeof deed === "string" ? { write: deed } : deed));
  space.write("plan.json", JSON.stringify(full));
}

/** Defines the engine `mine`, with these changes to its table. `null` leaves the table out. */
export function trainable(space, changes = {}, settings = {}) {
  space.write("engines/mine.mjs", ENGINE);
  space.write("engines/train.mjs", TRAINER);
  const training = changes === null ? undefined : { ...TABLE, ...changes };
  define(space, "mine", { protocol: "module", module: "mine.mjs", ...settings, training });
  return space;
}

export function trainerCalls(space) {
  if (!existsSync(space.path("calls"))) return [];
  return space
    .read("calls")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
