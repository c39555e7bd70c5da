import { spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { MAIN, workspace } from "../support/workspace.js";

const [RED, GREEN, YELLOW] = ["\u001b[31m", "\u001b[32m", "\u001b[33m"];

/** Runs a command that takes these streams for terminals, with Node's own test for colours. */
function shown({ folder }, command, terminals, env = {}) {
  const pretence = `import { WriteStream } from "node:tty";
    for (const name of ${JSON.stringify(terminals)})
      Object.assign(process[name], { isTTY: true, getColorDepth: WriteStream.prototype.getColorDepth });`;
  const preload = `data:text/javascript,${encodeURIComponent(pretence)}`;
  return spawnSync(process.execPath, ["--import", preload, MAIN, ...command.split(" ")], {
    cwd: folder,
    env: { TERM: "xterm-256color", ...env },
    encoding: "utf8",
  });
}

const BOTH = ["stdout", "stderr"];
const PASS = "stats --penta 0,1,7,16,59 --sprt 0,20";

test("verdicts have their colours, and the text and its columns stay the same", () => {
  const space = workspace();
  const match = "match classic random --nodes 100 --sprt 0,100 --seed 1 --concurrency 1";
  expect(shown(space, match, BOTH).stdout).toContain(`${GREEN}Passed: classic is stronger`);
  const twins = shown(
    space,
    "match random random:name=twin --sprt 0,5 --pairs 1 --concurrency 1",
    BOTH,
  );
  expect(twins.stdout).toContain(`${YELLOW}Inconclusive`);
  expect(twins.stderr).toContain(`${YELLOW}warning: `);
  expect(shown(space, "stats --penta 59,16,7,1,0 --sprt 0,20", BOTH).stdout).toContain(RED);

  const runs = shown(space, "runs", BOTH).stdout;
  expect(runs).toContain(GREEN);
  expect(stripVTControlCharacters(runs)).toBe(shown(space, "runs", []).stdout);
  expect(JSON.parse(shown(space, "report 1 --json", BOTH).stdout).run).toBe(1);
});

test("each stream is judged for itself", () => {
  const space = workspace();
  expect(shown(space, "nonsense", ["stderr"]).stderr).toContain(`${RED}damarena: unknown`);
  expect(shown(space, "nonsense", ["stdout"]).stderr).toMatch(/^damarena: unknown/);
  expect(shown(space, PASS, ["stdout"]).stdout).toContain(GREEN);
  expect(shown(space, PASS, ["stderr"], { FORCE_COLOR: "1" }).stdout).toMatch(/^SPRT {2}\[0/m);
});

test.for([{ NO_COLOR: "1", FORCE_COLOR: "1" }, { FORCE_COLOR: "0" }, { TERM: "dumb" }])(
  "with %j a verdict is plain",
  (env) => expect(shown(workspace(), PASS, BOTH, env).stdout).toMatch(/^SPRT {2}\[0.*accepted$/m),
);
