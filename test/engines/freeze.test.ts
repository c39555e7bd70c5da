import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

test("a frozen engine is the same engine, wherever it is moved and whatever becomes of the original", async () => {
  const [space, elsewhere] = [workspace(), workspace()];
  const analyse = async (where, engine) => ({
    ...(await where.json(`analyse --engine ${engine}`)),
    seconds: 0,
  });
  space.write("engines/mine.toml", "nodes = 3000\n[options]\nking = 250");
  const before = await analyse(space, "mine:centre=9");
  const [{ identity }] = (await space.json("engine list mine:centre=9")).engines;
  expect(await space.json("engine freeze mine:centre=9 v1")).toMatchObject({
    name: "v1",
    identity,
  });

  space.write("engines/mine.toml", "[options]\nrandomMoves = 100");
  cpSync(space.path("engines"), elsewhere.path("engines"), { recursive: true });
  expect(await analyse(elsewhere, "v1")).toEqual(before);
  expect(await space.refusal("engine freeze mine v1")).toContain("already an engine");
  expect(await space.refusal("engine freeze mine ../v2")).toContain("cannot name an engine");
});
