import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freePort } from "../../src/system/network.js";
import { define, scriptedHub } from "../support/engines.js";
import { PASSWORD, redisServer } from "../support/redis.js";
import { onPath } from "../support/site.js";
import { skipOnWindows } from "../support/system.js";
import { ROOT, until, workspace } from "../support/workspace.js";

function startWorker(space, { url }, name, flags = "--time-factor 1") {
  return space.start(`worker --queue ${url} --name ${name} --concurrency 1 --lease 1.5 ${flags}`);
}

const MATCH = "match pattern:noise=5 classic --nodes 60 --seed 7 --sprt=-3,3";

test("a queued run has the games and the verdict of a local one, whatever dies on the way", async (context) => {
  skipOnWindows(context, "signals");
  const server = await redisServer(context);
  const [local, queued, machine] = [workspace(), workspace(), workspace()];
  const moreGames = async () => {
    const before = queued.storedGames();
    await until(() => queued.storedGames() > before);
  };
  // The test cannot end before all the trouble has come, because the verdict is some 3,500 games off.
  const command = `match pattern:noise=5 classic --nodes 200 --seed 7 --sprt=-3,3 --alpha 1e-15 --beta 1e-15`;
  const coordinator = queued.start(`${command} --queue ${server.url}`);
  await until(() => coordinator.output.stderr.includes("no workers"));

  const killed = startWorker(machine, server, "killed");
  await moreGames();
  killed.child.kill("SIGKILL");
  const frozen = startWorker(machine, server, "frozen");
  await until(() => queued.query("SELECT 1 FROM games WHERE worker = 'frozen'").length > 0);
  frozen.child.kill("SIGSTOP");

  const steady = startWorker(machine, server, "steady");
  const counted = () => queued.query("SELECT games FROM runs")[0].games;
  await until(
    () =>
      queued.query("SELECT 1 FROM games WHERE worker = 'steady' AND standing = 'counted'").length >
      0,
  );
  frozen.child.kill("SIGCONT");

  await server.stop();
  await until(() => coordinator.output.stderr.includes("does not answer"));
  await server.start();
  await moreGames();
  coordinator.child.kill("SIGKILL");
  const { stderr } = await coordinator.done;
  const countedAtKill = counted();

  const [report, expected] = [
    await queued.json(`resume --queue ${server.url}`),
    await local.json(command),
  ];
  expect([report.pairings, report.games > countedAtKill]).toEqual([expected.pairings, true]);
  expect(queued.countedGames()).toEqual(local.countedGames());
  expect(report.workers.map(({ name }) => name)).toEqual(["frozen", "killed", "steady"]);
  expect(
    queued.query("SELECT 1 FROM games GROUP BY number / 2 HAVING count(DISTINCT worker) > 1"),
  ).toEqual([]);

  for (const { child } of [frozen, steady]) child.kill("SIGTERM");
  const ends = await Promise.all([frozen.done, steady.done]);
  expect([ends.map(({ status }) => status), await server.keys()]).toEqual([[0, 0], []]);
  const everything = [
    stderr,
    JSON.stringify([report, ends]),
    readFileSync(queued.db, "latin1"),
  ].join();
  expect(everything).not.toContain("s3cret");
});

test("a worker serves two runs at once, stretches clocks, and hands its games back on a signal", async (context) => {
  skipOnWindows(context, "signals");
  const server = await redisServer(context);
  const [endless, short, machine] = [workspace(), workspace(), workspace()];
  const slow = startWorker(machine, server, "slow", "--time-factor 2.5 --lease 600");
  endless.start(`match classic random --nodes 50 --pairs 1000000 --queue ${server.url}`);
  await until(() => endless.storedGames() > 0);
  await short.succeed(
    `match classic random --tc 0.4 --time-margin 60 --pairs 1 --max-moves 3 --queue ${server.url}`,
  );
  expect(short.query("SELECT DISTINCT time_factor AS factor FROM games")).toEqual([
    { factor: 2.5 },
  ]);
  expect(await short.succeed("export")).toContain('[TimeControl "1"]');
  expect((await short.run("resume --pairs 2")).stderr).toContain("now mixes games");

  // With a lease of ten minutes, only games that were handed back let the counting go on.
  slow.child.kill("SIGINT");
  await slow.done;
  startWorker(machine, server, "measured", "");
  await until(
    () =>
      endless.query("SELECT 1 FROM games WHERE worker = 'measured' AND standing = 'counted'")
        .length > 0,
  );
  expect(endless.query("SELECT DISTINCT time_factor AS factor FROM games")).toEqual([
    { factor: 1 },
  ]);
});

test("a worker runs only what its owner has installed, and the coordinator says why it declines", async (context) => {
  const server = await redisServer(context);
  const [home, bare, outdated, right] = [workspace(), workspace(), workspace(), workspace()];
  for (const space of [home, outdated, right])
    scriptedHub(space, {}, { version: space === outdated ? "1" : "2" });
  // A kernel with another custom section is as foreign as any.
  home.write(
    "engines/odd.wasm",
    Buffer.concat([readFileSync(join(ROOT, "dist/kernel.wasm")), Buffer.from([0, 2, 1, 97])]),
  );
  define(home, "odd", { kernel: "odd.wasm" });
  for (const space of [outdated, right])
    cpSync(home.path("engines/odd.toml"), space.path("engines/odd.toml"));
  for (const space of [outdated, right])
    cpSync(home.path("engines/odd.wasm"), space.path("engines/odd.wasm"));

  const { output, done } = home.start(
    `match odd mine:tt-size=20 --nodes 50 --pairs 2 --max-moves 4 --json --queue ${server.url}`,
  );
  startWorker(bare, server, "bare");
  startWorker(outdated, server, "outdated");
  await until(() => /bare declines: the kernel \w+ of "odd" is not installed/.test(output.stderr));
  await until(() => /outdated declines: .* is installed, but not in version/.test(output.stderr));
  startWorker(right, server, "right");
  expect(JSON.parse((await done).stdout).workers).toMatchObject([{ name: "right", pairs: 2 }]);
  expect([bare, outdated].map((space) => existsSync(space.path("pids")))).toEqual([false, false]);
});

test("a worker builds the commit that a run names, with its owner's repository and command", async (context) => {
  const server = await redisServer(context);
  const [home, machine] = [workspace(), workspace()];
  const git = (space, ...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t.invalid", ...args], {
      cwd: space.folder,
      stdio: "pipe",
    });
  const commit = (pick) => {
    home.write(
      "repo/engine.mjs.in",
      `export default { think: (game) => ({ move: game.position.legalMoves().at(${pick}) }) };`,
    );
    git(home, "-C", "repo", "add", ".");
    git(home, "-C", "repo", "commit", "-qm", "next");
  };
  git(home, "init", "-q", "repo");
  commit(0);
  git(machine, "clone", "-q", home.path("repo"), "repo");
  commit(-1);
  for (const space of [home, machine])
    define(space, "mine", {
      protocol: "module",
      module: "engine.mjs",
      repository: "../repo",
      build: ["node", "-e", "fs.copyFileSync('engine.mjs.in', 'engine.mjs')"],
    });

  const env = { DAMARENA_CACHE: "cache" };
  machine.start(`worker --queue ${server.url} --concurrency 1 --time-factor 1`, { env });
  const match = "match mine:name=new mine:commit=HEAD~1,name=old --pairs 2 --seed 1";
  for (const flags of ["", `--queue ${server.url}`]) await home.run(`${match} ${flags}`, { env });
  expect(home.countedGames(1)).toHaveLength(4);
  expect(home.countedGames(2)).toEqual(home.countedGames(1));
});

test("self-play and SPSA through the queue equal their local runs", async (context) => {
  const server = await redisServer(context);
  const space = workspace();
  startWorker(workspace(), server, "w");
  space.write("params.toml", "[params.king]\nstart = 300\nmin = 100\nmax = 500");
  for (const command of [
    "selfplay classic",
    "tune spsa classic --params params.toml --step-pairs 4",
  ]) {
    const local = await space.json(`${command} --nodes 30 --pairs 20 --seed 1`);
    const queued = await space.json(
      `${command} --nodes 30 --pairs 20 --seed 1 --queue ${server.url}`,
    );
    expect([queued.parameters, space.countedGames(queued.run)]).toEqual([
      local.parameters,
      space.countedGames(local.run),
    ]);
  }
});

test("a server that cannot be used gets a clear message, without the password", async (context) => {
  const server = await redisServer(context);
  const space = workspace();
  const closed = await freePort("127.0.0.1");
  expect(await space.refusal(`${MATCH} --queue redis://:s3cret@127.0.0.1:${closed}`)).toBe(
    `damarena: redis://127.0.0.1:${closed}: cannot reach the queue: connection refused\n`,
  );
  expect(await space.refusal(`worker --queue redis://:wrong@127.0.0.1:${server.port}`)).toContain(
    "the password is wrong or missing",
  );
  expect(await space.refusal(`${MATCH} --queue redis://127.0.0.1:${server.port}`)).toContain(
    "DAMARENA_QUEUE_PASSWORD",
  );
  expect(await space.refusal(`${MATCH} --queue redis://:s3cret/x@127.0.0.1`)).not.toContain(
    "s3cret",
  );
  expect(await space.refusal(`${MATCH} ${server.url}`)).not.toContain("s3cret");
  expect(existsSync(space.db)).toBe(false);
});

test("TLS works, with the password from the environment", async (context) => {
  if (onPath("openssl") === undefined) context.skip("the test of TLS needs openssl on the PATH");
  const space = workspace();
  const [key, certificate] = [space.path("key.pem"), space.path("certificate.pem")];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], {
    stdio: "pipe",
  });
  const { port } = await redisServer(context, (chosen) => [
    "--port",
    "0",
    "--tls-port",
    String(chosen),
    "--tls-cert-file",
    certificate,
    "--tls-key-file",
    key,
    "--tls-auth-clients",
    "no",
  ]);
  const queue = `--queue rediss://127.0.0.1:${port}`;
  expect(await space.refusal(`worker ${queue}`)).toContain("certificate");

  const env = { DAMARENA_QUEUE_PASSWORD: PASSWORD, NODE_EXTRA_CA_CERTS: certificate };
  space.start(`worker ${queue} --concurrency 1 --time-factor 1`, { env });
  expect(
    JSON.parse((await space.run(`${MATCH} --pairs 2 --json ${queue}`, { env })).stdout).games,
  ).toBe(4);
});
