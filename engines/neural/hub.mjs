// The engine's program: it speaks Hub on its standard streams, and needs nothing but Node.

/** @import { Move, Position } from "./rules.mjs" */
import { createInterface } from "node:readline";
import { randomWeights, readWeights } from "./network.mjs";
import { BLACK, KING, legalMoves, MAN, play, WHITE } from "./rules.mjs";
import { Search } from "./search.mjs";

/** @typedef {Record<string, string | undefined>} Args */

/** @type {Record<string, number>} */
const PIECES = { e: 0, w: MAN, W: KING, b: -MAN, B: -KING };
const START = `W${"b".repeat(20)}${"e".repeat(10)}${"w".repeat(20)}`;

/** @type {(text: string) => Move} */
function parseMove(text) {
  const [from, to, ...captures] = text.split(/[-x]/).map(Number);
  return { from, to, captures };
}

/** @type {(move: Move) => string} */
function makeMove({ from, to, captures }) {
  return [from, to, ...captures].join(captures.length > 0 ? "x" : "-");
}

/**
 * `pos` is the side to move, and then a letter for each square.
 * @type {(args: Args) => Position}
 */
function parsePosition({ pos = START, moves = "" }) {
  const board = Array.from(pos, (letter, square) => (square === 0 ? 0 : PIECES[letter]));
  const start = { board, turn: pos.startsWith("W") ? WHITE : BLACK };
  return moves.split(" ").filter(Boolean).map(parseMove).reduce(play, start);
}

/** @type {(args: Args) => Search["limit"]} */
function parseLevel(args) {
  const { depth = Infinity, nodes = Infinity, time = Infinity, inc = 0, moves = 30 } = args;
  const onClock = Number(time) / (Number(moves) + 1) + Number(inc) / 2;
  const seconds = Number(args["move-time"] ?? onClock);
  return { depth: Number(depth), nodes: Number(nodes), seconds };
}

let weightsFile = "";
let weights = randomWeights();
let position = parsePosition({});
let limit = parseLevel({});
/** @type {Search | undefined} */
let search;

/** @type {(command: string, args: Args) => Promise<void>} */
async function obey(command, args) {
  switch (command) {
    case "hub":
      console.log('id name=Neural version=1\nparam name=weights value="" type=string\nwait');
      break;
    case "set-param":
      if (args.name === "weights") weightsFile = args.value ?? "";
      break;
    case "init":
      if (weightsFile !== "") weights = readWeights(weightsFile);
      console.log("ready");
      break;
    case "ping":
      console.log("pong");
      break;
    case "pos":
      position = parsePosition(args);
      break;
    case "level":
      limit = parseLevel(args);
      break;
    case "go": {
      if (legalMoves(position).length === 0) throw new Error("the game is over");
      search = new Search(weights, limit);
      const { move, score, depth } = await search.run(position);
      const info = `info depth=${depth} score=${score.toFixed(2)} nodes=${search.nodes}`;
      console.log(`${info}\ndone move=${makeMove(move)}`);
      break;
    }
    case "stop":
      if (search !== undefined) search.stopped = true;
      break;
    case "quit":
      process.exit();
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const pairs = [...line.matchAll(/(\S+?)=(?:"([^"]*)"|(\S*))/g)];
  const args = Object.fromEntries(pairs.map(([, name, quoted, bare]) => [name, quoted ?? bare]));
  // An error in answer to "init" is how an engine refuses its weights.
  obey(line.trim().split(" ")[0], args).catch((error) =>
    console.log(`error message="${error.message}"`),
  );
}
process.exit();
