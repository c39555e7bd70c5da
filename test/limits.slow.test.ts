// Each limit on input, at it and just past it, in a process with a small heap. One that runs out of
// memory dies, and one that does not answer meets the test's time-out.

import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { expect, test } from "vitest";
import { makeFen } from "../src/notation/fen.js";
import { makeMoveText } from "../src/notation/move-text.js";
import { Position } from "../src/rules/position.js";
import { define } from "./support/engines.js";
import { skipOnWindows, WINDOWS } from "./support/system.js";
import { until, workspace } from "./support/workspace.js";

const MB = 2 ** 20;
const HEAP_MB = 96;
const NEXT_GAME = '\n[Event "next"] 31-27 *\n';
const MATCH = "random --games 2 --depth 1 --max-moves 1 --book start.fen";

const capped = (heapMb = HEAP_MB) => ({
  env: { NODE_OPTIONS: `--max-old-space-size=${heapMb}` },
});

/** `unit` over and over between `head` and `tail`, in exactly so many bytes. */
const sized = (bytes, head, unit, tail) => head.padEnd(bytes - tail.length, unit) + tail;

/** A file that unpacks to four times the heap. */
function writeBomb(file, head, tail) {
  const filling = Array(4 * HEAP_MB).fill(Buffer.alloc(MB, "x"));
  return pipeline([head, ...filling, tail], createGzip({ level: 1 }), createWriteStream(file));
}

function playable() {
  const space = workspace();
  space.write("start.fen", "W:W31-50:B1-20");
  return space;
}

async function succeeds(space, command, heapMb?) {
  const { status, stdout, stderr } = await space.run(`${command} --json`, capped(heapMb));
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function refusal(space, command, heapMb?) {
  const { status, stderr } = await space.run(command, capped(heapMb));
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^damarena: .*\n$/)]);
  return stderr;
}

function imported(games, heapMb?) {
  const space = workspace();
  space.write("games.pdn", games.join("") + NEXT_GAME);
  return succeeds(space, "import games.pdn", heapMb);
}

const rejection = (game, reason) => ({ game, reason: expect.stringContaining(reason) });

test("a PDN game may have 8 MB", async () => {
  const games = [8 * MB, 8 * MB + 1].map((bytes) => sized(bytes, "32-28 {", "x", "} *"));
  expect(await imported(games)).toMatchObject({
    imported: 2,
    rejected: [rejection(2, "limited to 8 MB")],
  });
});

test("those 8 MB may all be moves", async () => {
  const shuffle = "46-41 4-9 41-46 9-4 ";
  const times = Math.floor((8 * MB - 100) / shuffle.length);
  const game = `[FEN "W:WK46:BK4"] ${shuffle.repeat(times)}*`;
  expect(await imported([game], 4 * HEAP_MB)).toMatchObject({ imported: 2, plies: 4 * times + 1 });
});

test("a game that is larger than the heap is passed over", async () => {
  const space = workspace();
  await writeBomb(space.path("games.pdn.gz"), "32-28 {", `} *${NEXT_GAME}`);
  expect(await succeeds(space, "import games.pdn.gz")).toMatchObject({
    imported: 1,
    rejected: [rejection(1, "limited to 8 MB")],
  });
});

test("variations may be 200 deep", async () => {
  const nested = (levels) => `32-28 ${"(31-27 ".repeat(levels)}${")".repeat(levels)} *\n`;
  expect(await imported([nested(200), nested(201), `32-28 ${"(".repeat(7 * MB)} *`])).toMatchObject(
    {
      imported: 2,
      rejected: [2, 3].map((game) => rejection(game, "limited to 200 levels")),
    },
  );
});

test("a line of a book may have 1 MB", async () => {
  const space = workspace();
  const line = (bytes) => `${sized(bytes, "W:W31-50:B1-20 #", "x", "")}\n`;
  space.write("at.fen", line(MB));
  space.write("past.fen", line(MB + 1));
  await succeeds(space, "book info at.fen");
  expect(await refusal(space, "book info past.fen")).toContain(":1: a line is limited to 1 MB");
});

test("a book to play from may have 100,000 positions, and the rest of a larger one is not scanned", async () => {
  const games = new Map();
  for (const queue = [Position.start()]; games.size <= 100_000;) {
    const position = queue.pop();
    const moves = position.legalMoves();
    if (moves.length === 0 || games.has(position.key)) continue;
    games.set(position.key, `[FEN "${makeFen(position)}"] ${makeMoveText(position, moves[0])} *\n`);
    queue.push(...moves.map((move) => position.play(move)));
  }
  const space = playable();
  space.write("at.pdn", [...games.values()].slice(1).join(""));
  space.write("past.pdn", [...games.values()].join("") + "32-28 *\n".repeat(4_000_000));
  await succeeds(space, `match classic:ownBook=at.pdn ${MATCH}`, 256);
  expect(await refusal(space, `match classic:ownBook=past.pdn ${MATCH}`, 256)).toContain(
    "past.pdn: a book to play from is limited to 100,000 positions",
  );
  expect(await refusal(space, "book build --out past.pdn", 256)).toContain("did not make it");
});

test.for([
  ["of 1 MB is read", `head -c ${MB} /dev/zero; echo`, "illegal-move", /done move=1-50/],
  [
    "of a byte more loses the game",
    `head -c ${MB + 1} /dev/zero; echo`,
    "unreadable-move",
    /limited to 1 MB/,
  ],
  ["that never ends loses the game", "cat /dev/zero", "unreadable-move", /limited to 1 MB/],
])("a line from an engine %s", async ([, noise, reason, detail], context) => {
  skipOnWindows(context, "sh");
  const space = playable();
  const answers = `hub) echo id name=sh; echo wait;; init) echo ready;; ping) echo pong;; quit) exit;;`;
  const script = `while read command rest; do case $command in ${answers} go) ${noise}; echo done move=1-50;; esac; done`;
  define(space, "wordy", { protocol: "hub", command: "sh", args: ["-c", script] });
  await succeeds(space, `match wordy ${MATCH} --concurrency 1`);
  const ending = { reason, detail: expect.stringMatching(detail) };
  expect(space.query("SELECT reason, detail FROM games")).toEqual([ending, ending]);
});

test("a line to a served engine may have 1 MB, and it carries on after a longer one", async () => {
  const { child, done } = workspace().start("engine serve random", capped());
  child.stdin.end([MB, MB + 1, 4].map((bytes) => `${"ping".padStart(bytes)}\n`).join(""));
  const { status, stdout } = await done;
  expect([status, stdout.trim().split("\n").toSorted()]).toEqual([
    0,
    ['error message="a line is limited to 1 MB"', "pong", "pong"],
  ]);
});

test("a settings file may have 1 MB", async () => {
  const space = playable();
  space.write("at.toml", sized(MB, "depth = 1 #", "x", "\n"));
  space.write("past.toml", sized(MB + 1, "depth = 1 #", "x", "\n"));
  expect(await succeeds(space, `match at.toml ${MATCH}`)).toMatchObject({ games: 2 });
  for (const command of [
    `match past.toml ${MATCH}`,
    `match --config ${WINDOWS ? "past.toml" : "/dev/zero"}`,
    "tune spsa classic --params past.toml",
  ]) {
    expect(await refusal(space, command)).toContain("a settings file is limited to 1 MB");
  }
});

test("an HTTP body may have 1 MB, whether or not its length is given", async (context) => {
  if (WINDOWS) context.skip("Windows drops the answer to a request that is cut off unread");
  const { output } = workspace().start("serve --port 0 --json", capped());
  const { url } = JSON.parse(await until(() => output.stdout));
  const post = async (body) => {
    const headers = { "content-type": "application/json", connection: "close" };
    const response = await fetch(`${url}api/runs`, {
      method: "POST",
      headers,
      body,
      duplex: "half",
    });
    return [response.status, (await response.json()).error];
  };
  for (const wrap of [(text) => text, (text) => new Blob([text]).stream()]) {
    expect(await post(wrap(sized(MB + 1, "{", " ", "}")))).toEqual([
      413,
      "a body is limited to 1 MB",
    ]);
    expect(await post(wrap(sized(MB, "{", " ", "}")))).toEqual([
      404,
      expect.stringContaining("nothing at this address"),
    ]);
  }
});

test("a search may be 100 deep", async () => {
  const space = workspace();
  // Kings alone repeat so soon that every depth is quick.
  const analyse = "analyse --engine classic --fen W:WK46:BK4 --depth";
  expect(await succeeds(space, `${analyse} 100`)).toMatchObject({ depth: 100 });
  for (const command of [`${analyse} 101`, "perft --depth 101", "match classic random --depth 101"])
    expect(await refusal(space, command)).toContain("from 1 to 100,");
});

test("there may be 1,024 parallel games, and a short match takes only the threads that it needs", async () => {
  const space = playable();
  const match = `match classic ${MATCH} --concurrency`;
  expect(await succeeds(space, `${match} 1024`)).toMatchObject({ games: 2 });
  expect(await refusal(space, `${match} 1025`)).toContain("from 1 to 1024,");
});
