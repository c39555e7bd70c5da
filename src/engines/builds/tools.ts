// Detects changes to the build tools: compiler variables and the programs on the PATH. Like ccache,
// it compares each program's size and modification time. An unnecessary rebuild costs seconds, but
// a stale build gives a wrong verdict.

import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { contentHash } from "../../system/content-hash.js";

const TOOL_VARIABLE =
  /FLAGS|^(CC|CXX|CPP|FC|DC|AS|AR|LD|NM|RANLIB|STRIP|LIBS?|LDLIBS|INCLUDE|_?CL_?|_?LINK_?|CPATH|SDKROOT|DEVELOPER_DIR|JAVA_HOME|RUSTC|GO[A-Z\d]+)$|^(CARGO|RUSTUP|CMAKE|CGO|PKG_CONFIG|GCC|DOTNET|ZIG)_|(INCLUDE|LIBRARY|COMPILER)_PATH$|_DEPLOYMENT_TARGET$|^(JAVA_TOOL|JDK_JAVAC)_OPTIONS$/;

function stampsOf(path: string, opensFolder = true): string[] {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`];
    const names = opensFolder ? readdirSync(path).toSorted() : [];
    return names.flatMap((name) => stampsOf(join(path, name), false));
  } catch {
    // A PATH often lists folders that are missing or unreadable.
    return [];
  }
}

export function currentTools(): string {
  const variables = Object.keys(process.env)
    .filter((name) => TOOL_VARIABLE.test(name))
    .toSorted();
  const folders = (process.env["PATH"] ?? "").split(delimiter).filter(isAbsolute);
  // Also check compilers that a variable names, because they may not be on the PATH. Check rustup's
  // data files too, because its programs do not change when it updates Rust.
  const named = variables.flatMap((name) => process.env[name]?.split(" ") ?? []).filter(isAbsolute);
  const rustup = process.env["RUSTUP_HOME"] ?? join(homedir(), ".rustup");
  const stamps = [
    ...new Set([...folders, join(rustup, "settings.toml"), join(rustup, "update-hashes")]),
  ].flatMap((path) => stampsOf(path));
  const values = variables.map((name) => [name, process.env[name]]);
  const programs = named.flatMap((path) => stampsOf(path, false));
  return contentHash(JSON.stringify([values, stamps, programs])).slice(0, 16);
}

/** Returns the size and time of each program that a build command names by an absolute path. */
export function stampsInCommand(build: readonly string[]): string[] {
  const words = build.flatMap((word) => [word, ...word.split(/[\s=]+/)]).filter(isAbsolute);
  return words
    .filter((path) => /[\\/]s?bin[\\/]/.test(path))
    .flatMap((path) => stampsOf(path, false));
}
