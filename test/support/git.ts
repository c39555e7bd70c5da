import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { define } from "./engines.js";
import { onPath } from "./site.js";
import { skipOnWindows } from "./system.js";
import { MAIN, workspace } from "./workspace.js";

export const BRIEFLY = "--depth 2 --max-moves 12 --pairs 1 --seed 1 --concurrency 1";

/** A C program that becomes the shipped engine whose name `kind` gives. `before` is its other code. */
export const cProgram = (kind, before = "") => `#include <stdio.h>
#include <unistd.h>
${before}
int main(void) {
  const char *node = ${JSON.stringify(process.execPath)};
  return execl(node, node, ${JSON.stringify(MAIN)}, "engine", "serve", ${kind}, (char *)0);
}
`;

/** A module that plays the legal move with this index. */
export const moduleSource = (index, before = "") => `${before}
export default () => ({ think: ({ position }) => ({ move: position.legalMoves().at(${index}) }) });
`;

/** A workspace with a cache and a git configuration of its own. `programs` are those that the test needs. */
export function author(context, ...programs) {
  skipOnWindows(context, "a POSIX shell");
  for (const program of programs)
    if (onPath(program) === undefined) context.skip(`some tests of builds need ${program}`);
  const space = workspace();
  const config = "[user]\nname = t\nemail = t@t.invalid\n[init]\ndefaultBranch = main\n";
  const env = {
    DAMARENA_CACHE: space.path("cache"),
    GIT_CONFIG_GLOBAL: space.write("gitconfig", `${config}[protocol "file"]\nallow = always\n`),
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const shell = (folder, program, ...words) =>
    execFileSync(program, words, {
      cwd: space.path(folder),
      env: { ...process.env, ...env },
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const run = (command, more = {}) => space.run(command, { env: { ...env, ...more } });

  async function json(command, more = {}) {
    const { status, stdout, stderr } = await run(`${command} --json`, more);
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  }

  return {
    space,
    env,
    shell,
    run,
    json,
    start: (command, more = {}) => space.start(command, { env: { ...env, ...more } }),
    define: (name, settings) => define(space, name, settings),
    repository: (name, ...flags) => {
      mkdirSync(space.path(name));
      const git = (...words) => shell(name, "git", ...words);
      git("init", ...flags);
      const write = (files) => {
        for (const [path, text] of Object.entries(files)) space.write(`${name}/${path}`, text);
      };
      const commit = (files = {}) => {
        write(files);
        git("add", "--all");
        git("commit", "--allow-empty", "-m", "A change");
        return git("rev-parse", "HEAD");
      };
      return { git, write, commit, url: pathToFileURL(space.path(name)).href };
    },
    /** The moves of a short match of an engine against `material`. */
    movesOf: async (engine, more = {}) => {
      const { run: id } = await json(`match ${engine} material:name=other ${BRIEFLY}`, more);
      const games = space.countedGames(id);
      expect(games.map(({ reason }) => reason)).not.toContain("crash");
      return games.map(({ moves }) => moves);
    },
    builds: () =>
      (existsSync(space.path("cache/builds"))
        ? readdirSync(space.path("cache/builds"))
        : []
      ).filter((name) => !name.endsWith(".lock")),
  };
}
