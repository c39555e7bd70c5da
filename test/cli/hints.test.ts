import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { reportText } from "../../src/cli/text/report.js";
import { commandLine, shellWord } from "../../src/system/hints.js";
import { archiveRoutes } from "../../src/web/archive-routes.js";
import { RatingFits } from "../../src/web/ratings/fits.js";
import { skipOnWindows } from "../support/system.js";
import { ROOT, workspace } from "../support/workspace.js";

const wordsIn = (line) =>
  execFileSync("sh", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);

test("a shell reads back the words of a hint", (context) => {
  skipOnWindows(context, "sh");
  for (const db of ["my runs.db", "it's", '"$HOME" `x`; *', "~/a", "#é\\", ""])
    expect(wordsIn(commandLine(["resume", 1], { db })).slice(1)).toEqual([
      "resume",
      "1",
      "--db",
      db,
    ]);
});

test("on Windows a path is quoted only if it has to be", () => {
  expect(shellWord("C:\\runs\\a.db", "win32")).toBe("C:\\runs\\a.db");
  expect(shellWord("C:\\my runs\\a.db", "win32")).toBe('"C:\\my runs\\a.db"');
});

test("a hint leaves out the default database and a password", () => {
  const flags = { db: "results/damarena.sqlite", queue: "rediss://me:secret@hub:6380/2" };
  expect(commandLine(["resume", 1], flags)).toBe(
    "damarena resume 1 --queue rediss://me@hub:6380/2",
  );
});

test("the hints of the terminal and the page lead to their own database", async (context) => {
  skipOnWindows(context, "sh");
  const space = workspace();
  const name = "a folder with a name so long that a line would be broken/in the middle of it.db";
  const routes = new Hono()
    .use((request, next) => {
      request.set("trusted", true);
      return next();
    })
    .route("/", archiveRoutes(space.path(name), new RatingFits()));
  const { firstCommand } = await (await routes.request("/runs")).json();
  expect(wordsIn(firstCommand).slice(-2)).toEqual(["--db", space.path(name)]);

  const report = await space.json([
    ..."match random material --nodes 1 --pairs 1 --db".split(" "),
    name,
  ]);
  space.query("UPDATE runs SET status = 'interrupted'", space.path(name));
  const { remarks } = await (await routes.request("/runs/1")).json();
  expect(remarks.map(({ text }) => text).join()).toContain(
    `"damarena resume 1 --db '${space.path(name)}'"`,
  );
  expect(await space.succeed(["report", "--db", name])).toContain(
    `"damarena resume 1 --db '${name}'"`,
  );

  report.status = "interrupted";
  report.pairings[0].forfeitedPairs = 1;
  report.players[0].forfeits = { crash: 1 };
  const text = reportText(report, { db: "b.db", queue: "redis://:secret@hub" });
  expect(text).toContain('"damarena export 1 --forfeits --db b.db"');
  expect(text).toContain('"damarena resume 1 --db b.db --queue redis://hub"');
  expect(text).toContain("DAMARENA_QUEUE_PASSWORD");
  expect(text).not.toContain("secret");
});

test("no command with arguments is spelt out anywhere else", () => {
  const spelt =
    /["`>]damarena (resume|export|selfplay|worker|solve|tablebase|book|match [a-z]|tune|engine|runs|report)/;
  const files = readdirSync(join(ROOT, "src"), { recursive: true, encoding: "utf8" });
  const lines = files
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => readFileSync(join(ROOT, "src", file), "utf8").split("\n"));
  expect(lines.filter((line) => !/^\s*(\/[/*]|\*)/.test(line) && spelt.test(line))).toEqual([]);
});
