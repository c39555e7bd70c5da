import { connect } from "node:net";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { skipOnWindows } from "../support/system.js";
import { workspace } from "../support/workspace.js";
import { compareOutput } from "./output.js";
import { runPage } from "./run-page.js";

const block = (language, ...lines) => ["```" + language, ...lines, "```", ""].join("\n");
const session = (...lines) => block("console", ...lines);
const failuresOf = async (text) => (await runPage("page.md", text)).failures;

describe("comparing output", () => {
  test.each([
    ["Games  388 in 2.1 s", "Games  388 in 950 ms", true],
    ["Games  388 in 2.1 s", "Games  389 in 2.1 s", false],
    ["a  463fd3cb   2.8 M  2.4", "a  12345678  12.0 M  2.4", true],
    ["a  463fd3cb   2.8 M  2.4", "a  463fd3cb   2.8 M  2.5", false],
    ["1  2026-01-02 09:21  finished", "1  2027-11-12 19:00  finished", true],
    ["Elo +237.8", "Elo -237.8", false],
    ["0.12345678", "0.12345679", false],
    ["a\n…\nd", "a\nb\nc\nd", true],
    ["a\n…\nd", "a\nd", true],
    ["a\n…\nd", "a\nb\nd\ne", false],
    ["…\nb\na\n…", "a\nb", false],
    ["a", "a\nb", false],
    ["a\nb", "a", false],
    ["a", "12 games\x1e\n\na", true],
    ["a", "warning: b\x1e\na", false],
  ])("%j against %j is %j", (shown, printed, same) => {
    expect(compareOutput(shown.split("\n"), printed).same).toBe(same);
  });
});

describe("running a page", () => {
  beforeEach((context) => skipOnWindows(context, "a POSIX shell"));

  test("files, folders and variables last from block to block", async () => {
    const page = [
      block("sh", "mkdir mine && cd mine", "# a comment", "name=\\", "one"),
      block("toml", "# engines/one.toml", "depth = 2"),
      "<!-- not run: it would fail -->\n",
      block("sh", "false"),
      session("$ cat ../mine/engines/$name.toml", "# engines/one.toml", "depth = 2"),
    ];
    expect(await failuresOf(page.join("\n"))).toEqual([]);
  });

  test("wrong output is reported with the page, the line and a diff", async () => {
    expect(await failuresOf(`Text.\n\n${session("$ true", "$ seq 2", "1", "3")}`)).toEqual([
      "page.md:5: the output differs (- shown, + printed)\n$ seq 2\n  1\n- 3\n+ 2",
    ]);
  });

  test.each([
    [session("$ damarena mach", "…"), 2],
    [block("sh", "false | cat", "true"), 1],
    [session("$ (exit 7) &", "ready"), 7],
  ])("an unexpected exit status fails: %j", async (page, status) => {
    expect((await failuresOf(page)).at(-1)).toContain(
      `page.md:2: unexpected exit status ${status}`,
    );
  });

  test("a page may show an error or an exit status", async () => {
    const error = 'damarena: unknown command "mach"; did you mean "match"?';
    const page = session("$ damarena mach", error, "$ (exit 3)", "$ echo $?", "3");
    expect(await failuresOf(page)).toEqual([]);
  });

  test("an update rewrites the output and keeps the omissions", async () => {
    const command = "$ printf '%s\\n' Title 'Games 12' Pairs 'Elo +5.0' End";
    const page = session(command, "…", "Games 10", "…", "Elo -1.5", "…", "$ seq 2", "$ true", "x");
    expect(await runPage("page.md", page, { update: true })).toEqual({
      failures: [],
      updated: session(
        command,
        "…",
        "Games 12",
        "…",
        "Elo +5.0",
        "…",
        "$ seq 2",
        "1",
        "2",
        "$ true",
      ),
    });
  });

  test("a server gets a free port, and is stopped even if the page fails", async () => {
    const file = workspace().path("address");
    // These hooks run in reverse order, so this one runs after the session has closed.
    onTestFinished(async () => {
      const { port } = new URL(readFileSync(file, "utf8"));
      expect(port).not.toBe("8050");
      const [error] = await once(connect(Number(port), "127.0.0.1"), "error");
      expect(error.code).toBe("ECONNREFUSED");
    });
    const page = session(
      "$ damarena serve &",
      "Serving http://127.0.0.1:8050/ until Ctrl-C.",
      `$ echo http://127.0.0.1:8050/ >'${file}'`,
      `$ node -e 'fetch("http://127.0.0.1:8050/").then(({ status }) => console.log(status))'`,
      "200",
      "$ false",
    );
    expect(await failuresOf(page)).toEqual(["page.md:7: unexpected exit status 1\n$ false\n"]);
  });
});
