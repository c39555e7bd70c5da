import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { define, served } from "../support/engines.js";
import { MAIN, workspace } from "../support/workspace.js";

const DXP = { protocol: "dxp", fractionalMinutes: true };
const OPTIONS = { second: "material:nodes=500", tc: "60", pairs: 3, seed: 3, concurrency: 2 };

test("a DXP engine plays the games of the engine that it serves, whichever end listens", async () => {
  const space = workspace();
  const engine = "classic:nodes=500,name=first";
  await runMatch({ ...OPTIONS, first: engine, db: space.db });
  const listening = served(space, "first", `${engine} --protocol dxp --port {port}`, DXP);
  await runMatch({ ...OPTIONS, first: listening, db: space.db });

  // This one reads its port from a settings file, as some programs must.
  const script = `
    process.argv.push(require("node:fs").readFileSync("port.ini", "utf8"));
    import(require("node:url").pathToFileURL(process.argv[1]));`;
  const args = [
    "-e",
    script,
    MAIN,
    ...`engine serve ${engine} --protocol dxp --connect --port`.split(" "),
  ];
  const calling = define(space, "first", {
    ...DXP,
    command: process.execPath,
    args,
    listen: true,
    consoleInput: true,
    settings: { "port.ini": "{port}" },
  });
  await runMatch({ ...OPTIONS, first: calling, db: space.db });

  expect(space.countedGames(1)).toHaveLength(6);
  expect([space.countedGames(2), space.countedGames(3)]).toEqual([
    space.countedGames(1),
    space.countedGames(1),
  ]);
  expect(await space.succeed("engine check first")).toContain("passed all");
});
