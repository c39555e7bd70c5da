import { readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { gamesOf } from "../../src/store/games.js";
import { allRuns } from "../../src/store/runs.js";
import { withStore } from "../../src/store/store.js";
import { packGame, unpackGame } from "../../src/web/published/packed-game.js";
import { gameView } from "../../src/web/replay/game-view.js";
import { workspace } from "../support/workspace.js";

const ANNOTATED = `[FEN "B:W28,33,K46:B1,12,17,18,40:H3"]
1... 40-45! {first [%clk 0:01:02]} (1... 17-22 2. 28x8 (2. 28x8 {again}) 1-7 (2... 1-6 3. 8-3)) 2. 33-29 45-50 *`;

test("a published game unpacks to what the server shows, in every variation", async () => {
  const space = workspace();
  for (const variant of ["international", "frisian", "killer", "breakthrough"])
    await space.succeed(`match classic random --pairs 3 --depth 1 --seed 1 --variant ${variant}`);
  await space.succeed("match classic material --pairs 1 --tc 5+0.01 --depth 2 --seed 1");
  await space.succeed("review 1 --nodes 100");
  expect((await space.json(["import", space.write("a.pdn", ANNOTATED)])).imported).toBe(1);

  const views = await withStore(space.db, "read", (store) =>
    allRuns(store).flatMap((run) =>
      [...gamesOf(store, run.id)].map((game) => gameView(store, run, game)),
    ),
  );
  expect(views.at(-1).lines).toHaveLength(4);
  for (const view of views)
    expect(unpackGame(JSON.parse(JSON.stringify(packGame(view))))).toEqual({ ...view, legal: [] });
});

test("a published game takes less than twice the bytes of its stored moves and searches", async () => {
  const space = workspace();
  await space.succeed("match pattern classic --pairs 5 --nodes 500 --seed 1");
  await space.succeed("publish --out site");
  const [{ stored }] = space.query(
    "SELECT sum(length(moves) + length(searches)) AS stored FROM games",
  );
  const sizes = readdirSync(space.path("site/games")).map(
    (name) => statSync(space.path(`site/games/${name}`)).size,
  );
  expect(sizes).toHaveLength(10);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2 * stored);
});
