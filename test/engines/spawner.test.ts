import { expect, onTestFinished, test, vi } from "vitest";
import { InputError } from "../../src/system/errors.js";

test("on Windows a program's path may hold % and ^, and a build says why a batch file's may not", async () => {
  // cross-spawn reads the platform as it loads, so this test has a file to itself.
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  const { spawnerOf } = await import("../../src/engines/external/spawner.js");
  const start = (command) => spawnerOf(command).spawnSync(command, []);

  expect(start("100%^/absent.exe").error).toMatchObject({ code: "ENOENT" });
  expect(() => start("100%^/absent.bat")).toThrow("cannot contain ^ or %");

  const { runBuild } = await import("../../src/engines/definitions/build.js");
  const build = () => runBuild(["100%^/absent.bat"], ".");
  expect(build).toThrow(InputError);
  expect(build).toThrow(/^the build .* failed: .*cannot contain \^ or %/);
});
