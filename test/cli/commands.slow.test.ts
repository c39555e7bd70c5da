import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { commandsIn } from "../support/command-list.js";
import { skipOnWindows } from "../support/system.js";
import { until, workspace } from "../support/workspace.js";

test.for(commandsIn())("%s --help has an example and offers --json", async ([command]) => {
  const help = await workspace().succeed(`${command} --help`);
  expect(help).toMatch(new RegExp(`Examples:\\s+damarena ${command}`));
  expect(help).toContain("--json");
});

test("a match reports in words, and the same report can be had again", async () => {
  const space = workspace();
  const { status, stdout, stderr } = await space.run(
    "match classic random --nodes 200 --sprt 0,50 --seed 3",
  );
  expect(status).toBe(0);
  expect(stderr).toContain("seed 3");
  expect(stderr).not.toContain("\u001b");
  expect(stdout).toContain("Passed: classic is stronger than random.");
  expect(stdout).toContain("Games ended by no move left");
  expect(stdout).not.toMatch(/NaN|Infinity|undefined|null/);
  expect(await space.succeed("report")).toBe(stdout.trimStart());
  expect((await space.json("runs")).runs).toMatchObject([
    { run: 1, status: "finished", verdict: "H1" },
  ]);
  const { history, pairings } = await space.json("report --history");
  expect(history.at(-1)).toMatchObject({
    pairs: pairings[0].sprt.pairs,
    llr: pairings[0].sprt.llr,
  });
});

test.for([
  ["classic random --sprt 0,50", 0],
  ["random classic --sprt -50,0", 3],
  ["classic random --sprt=-5,0 --pairs 2", 4],
])("with --exit-verdict, %s exits with %i", async ([match, status]) => {
  const space = workspace();
  expect((await space.run(`match ${match} --nodes 100 --exit-verdict`)).status).toBe(status);
  expect((await space.run("report --exit-verdict")).status).toBe(status);
  expect((await space.run("report")).status).toBe(0);
});

test("Ctrl-C keeps what was finished, and still gives the report", async (context) => {
  skipOnWindows(context, "signals");
  const space = workspace();
  const { child, done } = space.start("match classic material --nodes 500 --pairs 1000000 --json");
  await until(() => space.storedGames() >= 20);
  expect((await space.json("report")).status).toBe("running");
  child.kill("SIGINT");
  const { status, stdout } = await done;
  const report = JSON.parse(stdout);
  expect([status, report.status]).toEqual([130, "interrupted"]);
  expect(report.games + report.uncounted.waiting).toBe(space.storedGames());
  expect((await space.json("export")).games).toBe(report.games);
});

test("stats gives the figures of its counts, and null for what does not exist", async () => {
  const space = workspace();
  expect(
    await space.json("stats --penta 5,162,1043,195,4 --sprt 0.5,2.5 --model logistic"),
  ).toMatchObject({
    elo: expect.closeTo(3.822192, 5),
    llr: expect.closeTo(0.777106, 5),
  });
  expect(await space.json("stats --wdl 73,2572,47")).toMatchObject({
    nElo: expect.closeTo(15.910154, 5),
    llr: null,
  });
  expect(await space.json("stats --wdl 0,0,0 --sprt 0,5")).toMatchObject({
    elo: null,
    los: null,
    llr: 0,
  });
  expect(await space.succeed("stats --penta 0,0,0,0,100")).toMatch(
    /Elo +at least \+68\d\.\d, a 95% bound.*more pairs are needed/s,
  );
});

test("perft, analyse, bench and engine list answer in JSON", async () => {
  const space = workspace();
  expect((await space.json("perft --depth 4")).counts).toEqual([9, 81, 658, 4265]);
  expect(
    (await space.json("perft --depth 3 --fen W:WK46:B24,28,33,34 --divide")).moves,
  ).toHaveLength(3);
  expect(await space.json("analyse --fen W:W28:B23 --depth 3")).toMatchObject({
    move: "28x19",
    score: 9999,
    pv: ["28x19"],
  });
  expect(await space.json("analyse --fen W:W46:B37,41")).toMatchObject({
    move: null,
    score: null,
    pv: [],
  });
  expect((await space.json("bench material --nodes 1000")).nodes).toBe(6000);
  const { engines } = await space.json("engine list");
  expect(engines.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["classic", "material", "random"]),
  );
  expect(engines[0].options).toContainEqual(
    expect.objectContaining({ name: "man", type: "integer", default: 100, min: 1, max: 1000 }),
  );
});

test.for([
  ["mach", 'unknown command "mach"; did you mean "match"?'],
  ["engine", "name a command"],
  ["match classic", "a match needs two engines"],
  ["match classic random material", 'unexpected argument "material"'],
  ["match clasic random", 'did you mean "classic"?'],
  ["match classic random --node 5", 'unknown flag "--node"; did you mean "--nodes"?'],
  ["match classic random --nodes", "--nodes needs a value"],
  ["match classic random --nodes 0", "--nodes: expected a whole number from 1"],
  ["match classic random --nodes 1k", 'not "1k"'],
  ["match classic random --games 7", "the number must be even"],
  ["match classic random --concurrency 1025", "from 1 to 1024"],
  ["match classic random --tc 10+", "--tc: expected [MOVES/]SECONDS[+INCREMENT]"],
  ["match classic random --sprt 5", "--sprt: expected two bounds"],
  ["match classic random --sprt=-1500,-500", "use the logistic model"],
  ["match classic random --alpha 0.1", "belong to an SPRT"],
  ["match classic random --exit-verdict", "needs a run with --sprt"],
  ["match classic random --resign scor=5", 'did you mean "score"?'],
  ["match classic random --book balansed", 'did you mean "balanced"?'],
  ["perft --fen W:W51:B1", "square 51 is not from 1 to 50"],
  ["analyse --depth 101", "from 1 to 100"],
  ["stats --penta 1,2,3", "five counts"],
  ["stats", "either --penta or --wdl"],
])("%s is refused with one line, and stores nothing", async ([command, message]) => {
  const space = workspace();
  expect(await space.refusal(command)).toContain(message);
  expect(existsSync(space.db)).toBe(false);
});

test("columns line up when a name is in wide characters", async () => {
  const report = await workspace().succeed("match classic:name=名人 random --nodes 20 --pairs 1");
  expect(report).toMatch(/^名人 {4}[\da-f]{8} /m);
  expect(report).toMatch(/^random {2}[\da-f]{8} /m);
});

test("the heading gives the limits that the engines play under", async () => {
  const report = await workspace().succeed("match classic:nodes=30 material:nodes=20 --pairs 1");
  expect(report).toMatch(/^nodes=30 and nodes=20, book early/m);
});
