import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";

test("on Windows a program is started directly, and a batch file through cmd.exe", async () => {
  // cross-spawn reads the platform as it loads, so this test has a file to itself.
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  vi.stubEnv("comspec", "absent-cmd.exe");
  onTestFinished(() => {
    platform.mockRestore();
    vi.unstubAllEnvs();
  });
  const { spawnerOf } = await import("../../src/engines/external/spawner.js");
  const start = async (command, ...args) =>
    (await once(spawnerOf(command).spawn(command, args), "error"))[0];

  expect(await start("100%^/absent.exe")).toMatchObject({
    code: "ENOENT",
    path: "100%^/absent.exe",
  });
  expect(await start("absent.bat")).toMatchObject({ code: "ENOENT", path: "absent-cmd.exe" });
  await expect(start("absent.bat", "two\nlines")).rejects.toThrow("line breaks");
});
