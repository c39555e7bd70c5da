import { parse, stringify } from "smol-toml";
import { expect, test } from "vitest";
import { BRIEF, serveLab, tokenIn } from "../support/lab.js";
import { workspace } from "../support/workspace.js";

test("a test comes from standard input, flags override every stage, and lab show describes it", async () => {
  const space = workspace();
  const token = await tokenIn(space, "ci");
  const lab = await serveLab(space, token, "--port 0 --concurrency 1");
  const env = { DAMARENA_TOKEN: token, DAMARENA_LAB: lab.url };
  const piped = (input, flags = "") => {
    const { child, done } = space.start(`lab submit - ${flags}`.trim(), { env });
    child.stdin.on("error", () => {}).end(input);
    return done;
  };

  const stage = [
    { depth: 2, sprt: "0,100", "max-moves": 9 },
    { tc: "60+1", sprt: "0,90" },
  ];
  const flags =
    "--nodes 300 --games 2 --max-moves 70 --resign --book start --name piped --wait --json";
  const { stdout, stderr } = await piped(stringify({ ...BRIEF, stage }), flags);
  expect(stdout, stderr).not.toBe("");
  const submitted = JSON.parse(stdout);
  expect(submitted.stages.map(({ conditions }) => conditions)).toEqual([
    "nodes=300, SPRT [0, 100]",
    "nodes=300, SPRT [0, 90]",
  ]);
  expect(submitted.stages[0].games).toBe(2);
  expect(parse(submitted.file)).toMatchObject({
    maxMoves: "70",
    resign: true,
    book: "start",
    name: "piped",
  });
  expect(submitted.file).not.toContain("= 9");

  const shown = await space.run("lab show 1", { env });
  expect(shown.status).toBe(0);
  expect(shown.stdout).toMatch(
    /^Test 1 \(piped\): .*\n\nEngines: classic, random\n\nStage 1 .* run 1 [^]* ci +submitted\n$/,
  );
  expect((await space.run("lab show 2", { env })).stderr).toContain("there is no test 2");

  const commented = `# Why this test exists.\n${stringify(BRIEF)}`;
  expect(JSON.parse((await piped(commented, "--json")).stdout).file).toBe(commented);
  expect((await piped("\nnodes = many")).stderr).toContain("standard input:2: ");
  expect((await piped("#".repeat(2 ** 20 + 1))).stderr).toContain("limited to 1 MB");
});

test("lab submit refuses the flags that a test may not set, and names a bad flag or address", async () => {
  const space = workspace();
  const lab = await serveLab(space, await tokenIn(space, "ci"));
  const refusal = (flags) => space.refusal(`lab submit a.toml --to ${lab.url} ${flags}`);
  for (const flag of ["--db", "--log", "--queue", "--concurrency"])
    expect(await refusal(`${flag} 1`)).toContain("unknown flag");
  expect(await refusal("--nodes many")).toContain("--nodes: expected");
  const { stderr } = await space.run("lab list", { env: { DAMARENA_LAB: "lab" } });
  expect(stderr).toContain("DAMARENA_LAB: expected http://");
});
