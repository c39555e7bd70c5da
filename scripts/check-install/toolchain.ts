// A Node from conda-forge with one version of npm, and from Node 22 on nothing to compile with.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** All that is on the PATH beside Node and npm: the shell, git, and what git's scripts call. */
const BARE_SYSTEM = ["sh", "git", "basename", "sed", "uname"];

export interface Toolchain {
  readonly nodeVersion: string;
  readonly npmVersion: string;
  readonly hasCompiler: boolean;
  readonly env: NodeJS.ProcessEnv;
}

const scratch = mkdtempSync(join(tmpdir(), "damarena-install-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function emptyFolder(): string {
  return mkdtempSync(join(scratch, "folder-"));
}

export function run(
  { env }: Pick<Toolchain, "env">,
  cwd: string,
  [program = "", ...args]: readonly string[],
): string {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** The user's environment, without what the npm that started this check has added. */
const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache)$)|NODE$|INIT_CWD$)/.test(name),
  ),
);

function located(program: string): string {
  const { stdout } = spawnSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" });
  if (stdout === "") throw new Error(`this check needs "${program}" on the PATH`);
  return stdout.trim();
}

/** `major` may be "newest". */
function nodeFolder(major: string): string {
  const folder = join(scratch, `node-${major}`);
  if (existsSync(folder)) return folder;
  const spec = major === "newest" ? "nodejs" : `nodejs=${major}`;
  const create = ["create", "--yes", "--override-channels", "--channel", "conda-forge"];
  run({ env: USER_ENV }, scratch, [located("micromamba"), ...create, "--prefix", folder, spec]);
  return folder;
}

/** Nothing if that npm does not support that Node. */
export function makeToolchain(nodeMajor: string, npmMajor: string): Toolchain | undefined {
  const [node, npm, bin] = [nodeFolder(nodeMajor), emptyFolder(), emptyFolder()];
  const ownPath = [join(node, "bin"), process.env["PATH"]].join(delimiter);
  const fetched = spawnSync(
    "npm",
    ["install", "--engine-strict", "--prefix", npm, `npm@${npmMajor}`],
    { env: { ...USER_ENV, PATH: ownPath }, encoding: "utf8" },
  );
  if (fetched.stderr.includes("EBADENGINE")) return undefined;
  if (fetched.status !== 0) throw new Error(fetched.stderr);

  symlinkSync(join(node, "bin/node"), join(bin, "node"));
  symlinkSync(join(npm, "node_modules/npm/bin/npm-cli.js"), join(bin, "npm"));
  for (const program of BARE_SYSTEM) symlinkSync(located(program), join(bin, program));

  const hasCompiler = Number(nodeMajor) < 22;
  const env = {
    ...USER_ENV,
    PATH: hasCompiler ? [bin, process.env["PATH"]].join(delimiter) : bin,
    // node-gyp takes Node's headers from here, and downloads none.
    npm_config_nodedir: node,
    DAMARENA_CACHE: join(scratch, "cache"),
  };
  const versionOf = (program: string): string =>
    run({ env }, scratch, [program, "--version"]).trim().replace(/^v/, "");
  return { nodeVersion: versionOf("node"), npmVersion: versionOf("npm"), hasCompiler, env };
}
