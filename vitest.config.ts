import { defineConfig } from "vitest/config";
import { SkipNotices } from "./test/support/skip-notices.js";
import { CACHE } from "./test/support/tables.js";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: "100%",
    globalSetup: "test/support/tables.ts",
    env: { DAMARENA_CACHE: CACHE },
    reporters: ["default", new SkipNotices()],
    // Many tests play real games in real processes, on machines that may be busy.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
