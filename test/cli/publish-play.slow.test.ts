import { existsSync, readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

const MATCH = "match classic random --pairs 1 --nodes 50 --seed 1";
const PLAY = ["damarena-offline.js", expect.stringMatching(/^damarena-play-/)];
const EVENT = ["games", "games.pdn", "index.html"];

const namesIn = (space, folder = "site") => readdirSync(space.path(folder)).toSorted();

test("without a run no database is needed, and the licences go with the code", async () => {
  const space = workspace();
  expect(await space.json("publish --play --out site")).toEqual({
    run: null,
    folder: "site",
    games: 0,
  });
  expect(namesIn(space, ".")).toEqual(["site"]);
  expect(namesIn(space)).toEqual([...PLAY, "index.html"]);
  const licences = space.read(`site/${namesIn(space)[1]}/LICENSES.txt`);
  for (const name of ["damarena", "preact", "uplot", "assemblyscript"])
    expect(licences).toMatch(new RegExp(`^${name}$`, "m"));
});

test("publishing again leaves nothing of the earlier site, and keeps the user's files", async () => {
  const space = workspace();
  await space.succeed(MATCH);
  space.write("site/notes.txt", "mine");
  space.write("site/games.pdn", "mine");
  expect(await space.refusal("publish --play --out site")).toContain("holds other files");
  await space.succeed("publish --play --out site --force");
  const [, first] = namesIn(space);

  await space.succeed("problems --grade hard --out mine.pdn");
  await space.succeed("publish --play --problems mine.pdn --out site");
  expect(namesIn(space)).toEqual([...PLAY, "games.pdn", "index.html", "notes.txt"]);
  expect(namesIn(space)).not.toContain(first);
  expect(await space.refusal("publish 1 --play --out site")).toContain("--force");
  expect(space.read("site/games.pdn")).toBe("mine");

  await space.succeed("publish 1 --play --out site --force");
  expect(namesIn(space)).toEqual([...PLAY, ...EVENT, "notes.txt"]);
  expect(await space.refusal("publish --play --out site")).toContain("name that run");
  await space.succeed("publish --play --out site --force");
  expect(namesIn(space)).toEqual([...PLAY, "index.html", "notes.txt"]);
  await space.succeed("publish 1 --out site");
  expect(namesIn(space)).toEqual([...EVENT, "notes.txt"]);
});

test("an event without --play carries no engine", async () => {
  const space = workspace();
  await space.succeed(MATCH);
  await space.succeed("publish --out site");
  expect(namesIn(space)).toEqual(EVENT);
  expect(namesIn(space, "site/games")).toEqual(["0-0.js", "0-1.js"]);
  expect(space.read("site/index.html")).not.toMatch(/WebAssembly|new Worker|serviceWorker|\.wasm/);
  expect(statSync(space.path("site/index.html")).size).toBeLessThan(300_000);
});

test.for([
  ["--play --problems none.pdn", "none.pdn"],
  ["1 --play", "damarena.sqlite"],
])("publish %s is refused before anything is written", async ([flags, words]) => {
  const space = workspace();
  expect(await space.refusal(`publish ${flags} --out site`)).toContain(words);
  expect(existsSync(space.path("site"))).toBe(false);
});
