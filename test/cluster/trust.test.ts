import { Worker } from "bullmq";
import { expect, onTestFinished, test } from "vitest";
import { audited } from "../../src/cluster/audit.js";
import { FairShare } from "../../src/cluster/fair-share.js";
import { returnedGame } from "../../src/cluster/messages.js";
import { runMatch } from "../../src/index.js";
import { settingsFrom } from "../../src/run/run-options.js";
import { gameOf, referee } from "../support/games.js";
import { PASSWORD, redisServer } from "../support/redis.js";
import { played, stagedExecutor, stagedRun } from "../support/staged-run.js";
import { until, workspace } from "../support/workspace.js";

const assignment = {
  settings: settingsFrom("match", {}),
  players: [{ identity: "w" }, { identity: "b" }],
};
const scheduled = { seats: { white: 0, black: 1 }, opening: "32-28 *", seed: 0 };
const record = await referee({ game: gameOf("W:W31-50:B1-20", "32-28") });
const honest = returnedGame({ record });

test("an honest game gives the record that it had", () => {
  const rebuilt = audited(assignment, scheduled, honest);
  expect({ ...rebuilt, searches: [...rebuilt.searches] }).toEqual({
    ...record,
    searches: [...record.searches],
    date: expect.any(String),
  });
});

test.for([
  [{ moves: honest.moves.replace("32-28", "31-27") }, "does not begin with its opening"],
  [{ moves: honest.moves.replace(/ \S+/, " 1-50") }, "is not legal"],
  [
    {
      moves: `${honest.moves} 1-6`,
      searches: Buffer.from([...record.searches, 0, 0, 0, 0]).toString("base64"),
    },
    "comes after the end",
  ],
  [
    { winner: honest.winner === "white" ? "black" : "white" },
    "its result is not what its moves give",
  ],
  [{ moves: "32-28", searches: "" }, "its result is not what its moves give"],
  [{ searches: "" }, "searches do not fit"],
])("a forged game is refused: %#", ([forgery, message]) => {
  expect(() => audited(assignment, scheduled, { ...honest, ...forgery })).toThrow(message);
});

test("games that a worker makes up are played again by another", async (context) => {
  const server = await redisServer(context);
  const space = workspace();
  const warnings = [];
  const options = {
    first: "classic",
    second: "random",
    nodes: 50,
    pairs: 3,
    seed: 1,
    db: space.db,
  };
  const match = runMatch({
    ...options,
    queue: server.url,
    onWarning: (message) => warnings.push(message),
  });
  const terms = await until(async () =>
    (await server.keys()).find((key) => key.endsWith(":terms")),
  );

  const delivery = (games) => ({
    id: "liar",
    name: "liar",
    timeFactor: 1,
    ms: 1,
    games: games.map(() => honest),
  });
  const liar = new Worker(terms.split(":")[1], async ({ data }) => delivery(data), {
    prefix: "damarena",
    connection: { port: server.port, password: PASSWORD },
  });
  onTestFinished(() => liar.close());
  await until(() => warnings.length > 0);
  await liar.close();
  space.start(`worker --queue ${server.url} --name honest --concurrency 1 --time-factor 1`);

  expect((await match).workers).toMatchObject([{ name: "honest", pairs: 3 }]);
  expect(warnings).toEqual([expect.stringContaining("from the worker liar is refused")]);
});

test("the report flags the one worker whose results differ", async () => {
  const executor = stagedExecutor(2, (game) => {
    const pair = game.number >> 1;
    const name = `w${pair % 10}`;
    const winner = name === "w3" ? 0 : [0, null, 1, null, null, 1, 0][game.number % 7];
    return { ...played(game, { winner }), worker: { name, timeFactor: 1 } };
  });
  const space = workspace();
  const { workers } = await stagedRun(space.db, { pairs: 300 }, executor);
  expect(workers.filter(({ disagrees }) => disagrees)).toMatchObject([
    { name: "w3", pentanomial: [0, 0, 0, 0, 30] },
  ]);
  expect(await space.succeed("report")).toContain("The results of the worker w3 disagree");
});

test("a free thread goes to the run that holds fewest", async () => {
  const share = new FairShare(2);
  const [greedy, modest] = [{}, {}];
  const [order, finishers] = [[], []];
  const ask = (run, label) =>
    void share.withThreads(
      run,
      1,
      () => new Promise((resolve) => finishers.push(order.push(label) && resolve)),
    );
  for (const label of ["a", "b", "c"]) ask(greedy, label);
  ask(modest, "m");
  await until(() => finishers.length === 2);
  finishers[0]();
  await until(() => order.length === 3);
  expect(order).toEqual(["a", "b", "m"]);
});
