import { expect, test, vi } from "vitest";
import { BuiltinEngine } from "../../src/engines/builtin/builtin-engine.js";
import { resolveEngine } from "../../src/engines/definitions/resolve.js";
import { loadResources } from "../../src/engines/load-resources.js";
import { Game } from "../../src/rules/game.js";
import { scriptedHub } from "../support/engines.js";
import { redisServer } from "../support/redis.js";
import { workspace } from "../support/workspace.js";

const ENDLESS = "--depth 90 --hang-timeout 0.2 --pairs 1 --book ballot";
const FORFEITED = { endings: { hang: 2 }, pairings: [{ losses: 2 }] };

test.for(["classic random", "classic:threads=2 random", "classic mine:movetime=60"])(
  "in a match %s, the built-in engine loses by the hang timeout",
  async (engines) => {
    const space = workspace();
    // An opponent that ponders moves the built-in engine to a thread of its own.
    scriptedHub(space, {}, { ponder: true });
    expect(await space.json(`match ${engines} ${ENDLESS}`)).toMatchObject(FORFEITED);
  },
);

test("the hang timeout reaches workers", async (context) => {
  const queue = `--queue ${(await redisServer(context)).url}`;
  const space = workspace();
  space.start(`worker ${queue} --concurrency 1 --time-factor 1`);
  expect(await space.json(`match classic random ${ENDLESS} ${queue}`)).toMatchObject(FORFEITED);
});

test("a run that was stored without this rule resumes without it", async () => {
  const space = workspace();
  await space.succeed("match classic random --nodes 200000 --max-moves 3 --pairs 1 --book ballot");
  space.query(
    "UPDATE runs SET settings = json_set(json_remove(settings, '$.interruptsHangs'), '$.hangMs', 1)",
  );
  const { games, endings } = await space.json("resume --pairs 2");
  expect([games, endings.hang]).toEqual([4, undefined]);
});

test("neither a search on a clock nor a suspended process counts as a hang", async () => {
  const { player, assets } = await resolveEngine("classic");
  const resources = await loadResources([player], assets);
  const think = (hangMs, limit) =>
    new BuiltinEngine(player, resources, undefined, hangMs).think(new Game(), limit);
  expect(think(1, { moveMs: 50 }).depth).toBeGreaterThan(0);

  // An hour passes between the start of the search and its first poll.
  const now = vi.spyOn(performance, "now").mockReturnValueOnce(0).mockReturnValue(3_600_000);
  expect(think(1000, { nodes: 50_000 }).nodes).toBe(50_000);
  now.mockRestore();
});
