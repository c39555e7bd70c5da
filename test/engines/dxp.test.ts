import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { saveEngine } from "../../src/engines/definitions/save.js";
import { withEngineProcess } from "../../src/engines/external/start.js";
import { runMatch } from "../../src/index.js";
import { listenOn } from "../../src/system/network.js";
import { define } from "../support/engines.js";
import { localEngine } from "../support/local-engine.js";
import { workspace } from "../support/workspace.js";

const DXP = { protocol: "dxp", fractionalMinutes: true };
const OPTIONS = { second: "material:nodes=500", tc: "60", pairs: 3, seed: 3, concurrency: 2 };

test("asking for a console leaves an engine's identity as it is, and is kept in a copy", async () => {
  const space = workspace();
  const plain = localEngine(define(space, "plain", { ...DXP, command: "moby" })).player;
  const { player, assets } = localEngine(
    define(space, "asking", { ...DXP, command: "moby", consoleInput: true }),
  );
  expect(player.identity).toBe(plain.identity);
  const { player: copy } = await saveEngine(
    { definition: player.definition, assets },
    space.path("engines/copy.toml"),
    "a copy",
  );
  expect(copy.definition.dxp.consoleInput).toBe(true);
});

test("a start-up timeout that is too long for a timer does not end the wait at once", async () => {
  const space = workspace();
  const script = `require("node:net").createServer((socket) => socket.on("close", () => process.exit()).resume())
    .listen(process.argv[1], "127.0.0.1")`;
  const program = { command: process.execPath, args: ["--eval", script, "{port}"] };
  const { definition } = localEngine(define(space, "slow", { ...DXP, ...program })).player;
  const options = { variant: "international", startupMs: 365 * 24 * 3600 * 1000 };
  await expect(
    withEngineProcess("slow", definition, options, (engine) => engine.prepare()),
  ).resolves.toBeUndefined();
});

/** A Follower that accepts every game, and answers the first move that it hears with `reply`. */
async function scriptedFollower(space, reply) {
  const server = createServer((socket) => {
    socket
      .on("error", () => {})
      .on("data", (bytes) => {
        for (const message of String(bytes).split("\0")) {
          if (message.startsWith("R")) socket.write(`Chello\0A${"Mock".padEnd(32)}0\0`);
          if (message.startsWith("M") || /^R.{34}W/.test(message)) reply(socket);
        }
      });
  });
  onTestFinished(() => void server.close());
  return define(space, "mock", { ...DXP, port: await listenOn(server, "127.0.0.1", 0) });
}

test.for([
  ["resigned", (socket) => socket.write("E10\0")],
  ["gave-up", (socket) => socket.write("E30\0")],
  ["unfounded-claim", (socket) => socket.write("E20\0")],
  ["illegal-move", (socket) => socket.write("M0000015000\0")],
  ["unreadable-move", (socket) => socket.write("M12\0")],
  ["crash", (socket) => socket.destroy()],
])("a game is lost as %s, and the next is played", async ([reason, reply]) => {
  const space = workspace();
  const book = space.write("book.pdn", "32-28 18-23 *");
  const report = await runMatch({
    ...OPTIONS,
    first: await scriptedFollower(space, reply),
    pairs: 1,
    concurrency: 1,
    book,
    db: space.db,
  });
  expect(report).toMatchObject({ endings: { [reason]: 2 }, pairings: [{ losses: 2 }] });
});

test("a claim of a draw stands where the tables agree, in a run that does not adjudicate by them", async () => {
  const space = workspace();
  const report = await runMatch({
    ...OPTIONS,
    first: await scriptedFollower(space, (socket) => socket.write("E20\0")),
    pairs: 1,
    concurrency: 1,
    book: space.write("book.pdn", '[FEN "W:WK47,K48:BK3,K4"] *'),
    db: space.db,
  });
  expect(report).toMatchObject({ endings: { "claimed-draw": 2 }, pairings: [{ draws: 2 }] });
});

test.for([
  [{ tc: undefined, nodes: 100 }, {}, "DXP cannot express nodes=100"],
  [{ tc: "3" }, { fractionalMinutes: false }, "DXP counts whole minutes"],
  [{ tc: "75/60" }, {}, "add --max-moves 75"],
  [{ concurrency: 2 }, {}, "it has only port 27531"],
  [{ variant: "killer" }, {}, "it plays international, not killer"],
  [{}, { options: { hash: 20 } }, "DXP passes one only as {hash}"],
])("%j with %j is refused", async ([options, settings, message]) => {
  const space = workspace();
  const first = define(space, "a", { ...DXP, command: "false", ...settings });
  await expect(
    runMatch({ ...OPTIONS, first, concurrency: 1, db: space.db, ...options }),
  ).rejects.toThrow(message);
});

test("a clock is rounded openly, and a program that does not start loses no game", async () => {
  const space = workspace();
  const warnings = [];
  const first = define(space, "a", {
    protocol: "dxp",
    command: process.execPath,
    args: ["-e", "console.error('no data'); process.exitCode = 1", "{port}"],
    listen: true,
  });
  const report = await runMatch({
    ...OPTIONS,
    first,
    tc: "100+1",
    concurrency: 1,
    db: space.db,
    onWarning: (text) => warnings.push(text),
  });
  expect(warnings).toEqual([expect.stringContaining("it is told 60 s and no increment")]);
  expect(report).toMatchObject({
    status: "failed",
    games: 0,
    error: expect.stringMatching(/status 1.*no data/),
  });
});
