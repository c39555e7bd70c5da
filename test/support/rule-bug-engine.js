// An engine that takes its rules from the module `rules`, a copy of `reference-rules.ts` in which a
// test may have planted a bug. Its first argument is { rules, variants, greedy, trusting, resigns }.
//
// It plays at random, or with `greedy` takes an immediate win. It looks up each move that it hears
// among its own legal moves, unless it is `trusting`. It speaks Hub, or DXP if a port follows.
// With `resigns` it resigns every DXP game that has a king.

import { connect } from "node:net";
import { createInterface } from "node:readline";

const { rules, variants = "normal", greedy, trusting, resigns } = JSON.parse(process.argv[2]);
const { legalMoves, nameOf, play } = await import(rules);
const port = process.argv[3];

let variant = "international";
let state;
let seed = 1;

function setUp(white, board) {
  const pieces = new Map();
  for (const [index, letter] of board.split("").entries()) {
    const colour = /w/i.test(letter) ? "white" : "black";
    if (letter !== "e") pieces.set(index + 1, { colour, king: /[A-Z]/.test(letter) });
  }
  state = { variant, turn: white ? "white" : "black", pieces };
}

function hear(move) {
  const known = trusting ? move : legalMoves(state).find((own) => nameOf(own) === nameOf(move));
  if (known === undefined) throw new Error("unknown move");
  state = play(state, known);
}

function choose() {
  const moves = legalMoves(state);
  seed = (seed * 48_271) % 2_147_483_647;
  const win = greedy && moves.find((move) => legalMoves(play(state, move)).length === 0);
  return win || moves[seed % moves.length];
}

function answerHub(line) {
  if (line === "hub")
    return `id name=Planted\nparam name=variant value=normal type=enum values="${variants}"\nwait`;
  if (line === "quit") process.exit();
  const value = /^set-param name=variant value=(.*)/.exec(line)?.[1];
  if (value) variant = { normal: "international", bt: "breakthrough" }[value] ?? value;
  const [, turn, board, moves = ""] = /^pos pos=(.)(\w+)(?: moves="(.*)")?/.exec(line) ?? [];
  if (board) setUp(turn === "W", board);
  for (const text of moves.split(" ").filter(Boolean)) {
    const [from, to, ...captures] = text.split(/[-x]/).map(Number);
    hear({ from, to, captures });
  }
  if (line !== "go think") return { init: "ready", ping: "pong" }[line];
  const { from, to, captures } = choose();
  return `done move=${[from, to, ...captures].join(captures.length > 0 ? "x" : "-")}`;
}

function* answerDxp(message) {
  if (message[0] === "E") {
    if (state !== undefined) yield "E00";
    return;
  }
  if (message[0] === "R") {
    const given = message[42] === "B";
    const start = `${"z".repeat(20)}${"e".repeat(10)}${"w".repeat(20)}`;
    setUp(!given || message[43] === "W", given ? message.slice(44) : start);
    yield `A${"Planted".padEnd(32)}0`;
    if ((message[35] === "W") !== (state.turn === "white")) return;
  } else {
    const [from, to, , ...captures] = message.slice(5).match(/../g).map(Number);
    hear({ from, to, captures });
  }
  if (resigns && [...state.pieces.values()].some(({ king }) => king)) {
    state = undefined;
    return yield "E10";
  }
  const move = choose();
  state = play(state, move);
  const numbers = [move.from, move.to, move.captures.length, ...move.captures];
  yield `M0000${numbers.map((number) => String(number).padStart(2, "0")).join("")}`;
}

if (port === undefined) {
  for await (const line of createInterface({ input: process.stdin })) {
    const answer = answerHub(line);
    if (answer !== undefined) console.log(answer);
  }
} else {
  const socket = connect({ port: Number(port), host: "127.0.0.1", noDelay: true });
  let unread = "";
  for await (const piece of socket.setEncoding("latin1")) {
    const messages = (unread + piece).split("\0");
    unread = messages.pop();
    for (const message of messages)
      for (const answer of answerDxp(message)) socket.write(`${answer}\0`);
  }
}
