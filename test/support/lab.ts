import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stringify } from "smol-toml";
import { issueToken } from "../../src/store/lab/tokens.js";
import { withStore } from "../../src/store/store.js";
import { define } from "./engines.js";
import { ROOT, until } from "./workspace.js";

/** Long enough never to end in a test. */
export const ENDLESS = { engines: ["classic", "material"], pairs: 1_000_000, depth: 2 };
export const BRIEF = { engines: ["classic", "random"], pairs: 2, depth: 1, book: "ballot" };

export const tokenIn = (space, name) =>
  withStore(space.db, "create", (store) => issueToken(store, name));

/** Starts `lab serve` in a workspace, and returns ways to ask it with the token. */
export async function serveLab(space, token, flags = "--port 0", env = {}) {
  const process = space.start(`lab serve --json ${flags}`, { env });
  const served = await Promise.race([
    until(() => process.output.stdout || process.child.exitCode !== null),
    process.done.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  const url = JSON.parse(served).url.slice(0, -1);

  /** With a body it is a POST. `as` replaces the headers that carry the token. */
  async function call(path, body?, as = { Authorization: `Bearer ${token}` }) {
    const response = await fetch(`${url}/api/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { "Content-Type": "application/json", ...as },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    const json = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : {};
    return { status: response.status, headers: response.headers, ...json, json };
  }

  /** Waits out the limit on changes. */
  const change = (path, body = {}) =>
    until(async () => {
      const answer = await call(`lab/${path}`, body);
      return answer.status !== 429 && answer;
    });
  const test = (number) => call(`lab/tests/${number}`);
  return {
    ...process,
    url,
    port: new URL(url).port,
    call,
    change,
    test,
    submit: (settings, priority = 0) => change("tests", { file: stringify(settings), priority }),
    ended: (number) => until(() => test(number).then((found) => found.ended !== null && found)),
    games: async (number) => (await test(number)).stages[0].games ?? 0,
    command: (words, as = token) =>
      space.run(`lab ${words} --to ${url}`, { env: { DAMARENA_TOKEN: as } }),
  };
}

/** Its build fails on a `source.txt` that begins with "broken", and leaves its environment in a file. */
const BUILD = `const fs = require("fs");
  const source = fs.readFileSync("source.txt", "utf8");
  if (source.startsWith("broken")) { console.log("engine.c:7: " + source); process.exit(1); }
  if (source.startsWith("slow")) { fs.writeFileSync(process.env.BUILDING, String(process.pid)); setInterval(() => {}, 1000); }
  fs.writeFileSync("environment.json", JSON.stringify(process.env));
  fs.writeFileSync("built.txt", process.env.MISBUILT ?? source);`;

/** Our own engine as a Hub program, with the options in `built.txt`. */
const PROGRAM = `import { readFileSync } from "node:fs";
  process.argv.splice(2, Infinity, "engine", "serve", readFileSync("built.txt", "utf8").trim());
  await import(${JSON.stringify(pathToFileURL(join(ROOT, "dist/cli/main.js")))});`;

/** `afterBuild` is JavaScript that each build runs last. */
export function defineFromGit(space, repository, afterBuild = "") {
  define(space, "mine", {
    protocol: "hub",
    repository,
    build: [process.execPath, "-e", BUILD + afterBuild],
    command: process.execPath,
    args: ["engine.mjs"],
  });
}

/** A bare repository `hub.git`, and a developer's clone that pushes each commit to it. */
export function gitHub(space) {
  const gitIn = (folder, ...words) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t.invalid", ...words], {
      cwd: folder,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const [hub, dev] = [space.path("hub.git"), space.path("dev")];
  for (const folder of [hub, dev]) mkdirSync(folder);
  gitIn(hub, "init", "--bare", "--initial-branch=main");
  const git = (...words) => gitIn(dev, ...words);
  git("init", "--initial-branch=main");
  git("remote", "add", "origin", hub);
  space.write("dev/engine.mjs", PROGRAM);
  return {
    url: pathToFileURL(hub).href,
    git,
    cloneInto: (other, name) => gitIn(other.folder, "clone", hub, name),
    /** `source` is the engine that the commit builds, such as `classic`. */
    push(branch, source, subject) {
      space.write("dev/source.txt", source);
      git("add", ".");
      git("commit", "--allow-empty", "-m", subject);
      git("push", "--force", "origin", `HEAD:refs/heads/${branch}`);
      return git("rev-parse", "HEAD");
    },
  };
}
