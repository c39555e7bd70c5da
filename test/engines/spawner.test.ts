import { expect, onTestFinished, test, vi } from "vitest";

test("on Windows a program's path may hold % and ^, unlike a batch file's", async () => {
  // cross-spawn reads the platform as it loads, so this test has a file to itself.
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const { spawnerOf } = await import("../../src/engines/external/spawner.js");
  const start = (command) => spawnerOf(command).spawnSync(command, []);

  expect(start("100%^/absent.exe").error).toMatchObject({ code: "ENOENT" });
  expect(() => start("100%^/absent.bat")).toThrow("cannot contain ^ or %");
});
