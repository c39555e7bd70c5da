import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { SkipNotices } from "./test/support/skip-notices.js";
import { CACHE } from "./test/support/tables.js";

const files = readdirSync("test", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `test/${name.replaceAll("\\", "/")}`);
const slow = files.filter((file) => file.endsWith(".slow.test.ts"));
const quick = files.filter((file) => !slow.includes(file));

/** A mock of a module or of the platform works only on modules that are loaded after it. */
const mocks = (file: string): boolean =>
  /vi\.mock\(|vi\.spyOn\(process, "platform"/.test(readFileSync(file, "utf8"));

const project = (name: string, include: string[], settings = {}) => ({
  extends: true as const,
  test: { name, include, ...settings },
});

export default defineConfig({
  test: {
    projects: [
      // These files share their processes, so the source is loaded once in each.
      project(
        "quick",
        quick.filter((file) => !mocks(file)),
        { isolate: false },
      ),
      project("mocked", quick.filter(mocks)),
      // Here each command gets a process of its own. The longest test needs 80 seconds of two idle
      // cores, and shares them with others: the limit is only there to end a hang.
      project("slow", slow, { env: { SPAWN_COMMANDS: "1" }, testTimeout: 600_000 }),
    ],
    // Some tests spend their time waiting for a lock or a lease.
    maxWorkers: availableParallelism() + 1,
    globalSetup: "test/support/tables.ts",
    // Extra certificates would double the time that each Node process takes to start.
    env: { DAMARENA_CACHE: CACHE, NODE_EXTRA_CA_CERTS: "" },
    server: { deps: { external: [/\/dist\//] } },
    experimental: { fsModuleCache: true },
    reporters: [new SkipNotices(), "default"],
    // Many tests play real games in real processes, on machines that may be busy.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
