// The fallbacks for other systems, with the system's refusals staged.

import { spawn, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { exitFault } from "../src/engines/external/exit-fault.js";
import { removeScratch, renamePath } from "../src/system/busy-files.js";
import { linkOrCopy } from "../src/system/link.js";
import { pinnableCores } from "../src/system/pool/affinity.js";
import { guardingChildren } from "../src/system/pool/children.js";
import { killGroup, killOrphans } from "../src/system/pool/process-group.js";
import { define } from "./support/engines.js";
import { localEngine } from "./support/local-engine.js";
import { workspace } from "./support/workspace.js";

vi.mock("node:fs", { spy: true });
vi.mock("node:child_process", () => ({
  spawn: vi.fn<typeof spawn>(),
  spawnSync: vi.fn<typeof spawnSync>(),
}));

afterEach(() => {
  vi.resetAllMocks();
  vi.restoreAllMocks();
});

function pretend(platform) {
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
}

function refuse(): never {
  throw Object.assign(new Error("operation not permitted"), { code: "EPERM" });
}

test.for([
  { refused: ["symlinkSync"], names: 2 },
  { refused: ["symlinkSync", "linkSync"], names: 1 },
])("an engine's file reaches its instance where $refused fails", ({ refused, names }) => {
  const space = workspace();
  for (const call of refused) vi.mocked(fs[call]).mockImplementation(refuse);
  linkOrCopy(space.write("eval", "weights"), space.path("instance"));
  expect(space.read("instance")).toBe("weights");
  expect(fs.lstatSync(space.path("instance")).nlink).toBe(names);
});

test.for([refuse, () => {}])(
  "an engine's folder reaches its instance where no junction comes about: %#",
  (symlink) => {
    const space = workspace();
    space.write("data/eval", "weights");
    vi.mocked(fs.symlinkSync).mockImplementation(symlink);
    linkOrCopy(space.path("data"), space.path("instance"));
    expect(space.read("instance/eval")).toBe("weights");
  },
);

test("a reaper that cannot start does not stop the work that it would guard", async () => {
  vi.mocked(spawn).mockImplementation(refuse);
  expect(await guardingChildren(async () => "done")).toBe("done");
});

test("without /proc no core is offered for pinning", () => {
  vi.mocked(fs.existsSync).mockReturnValue(false);
  expect(pinnableCores()).toEqual([]);
});

test.for([
  { taskkill: 0, killed: [] },
  { taskkill: 1, killed: [[1234, "SIGKILL"]] },
  { taskkill: null, killed: [[1234, "SIGKILL"]] },
])("on Windows an engine is ended where taskkill exits with $taskkill", ({ taskkill, killed }) => {
  pretend("win32");
  const kill = vi.spyOn(process, "kill").mockReturnValue(true);
  vi.mocked(spawnSync).mockReturnValue({ status: taskkill });
  killGroup(1234);
  expect(spawnSync).toHaveBeenCalledWith(
    "taskkill",
    ["/T", "/F", "/PID", "1234"],
    expect.anything(),
  );
  expect(kill.mock.calls).toEqual(killed);
});

test("on Windows the id of an engine that has exited is left alone, as it may be another's", () => {
  pretend("win32");
  const kill = vi.spyOn(process, "kill").mockReturnValue(true);
  killOrphans(1234);
  expect([kill.mock.calls, vi.mocked(spawnSync).mock.calls]).toEqual([[], []]);
});

test("on Windows a removal and a rename outlast a moment's refusal", () => {
  const space = workspace();
  space.write("engine/log", "");
  space.write("draft", "new");
  space.write("final", "old");
  pretend("win32");
  for (const call of [fs.rmSync, fs.renameSync])
    vi.mocked(call).mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  removeScratch(space.path("engine"));
  renamePath(space.path("draft"), space.path("final"));
  expect([fs.readdirSync(space.folder), space.read("final")]).toEqual([["final"], "new"]);
});

test("a lasting refusal fails a rename, but not the removal of a temporary folder", () => {
  pretend("win32");
  vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  for (const call of [fs.rmSync, fs.renameSync]) vi.mocked(call).mockImplementation(refuse);
  expect(() => removeScratch("engine")).not.toThrow();
  expect(() => renamePath("draft", "final")).toThrow("operation not permitted");
});

test.for([
  ["win32", "scan.exe", "scan/scan.exe"],
  ["win32", "scan", "scan/scan.exe"],
  ["win32", "./scan", "scan/scan.exe"],
  ["win32", "run", "engines/run.bat"],
  ["linux", "./scan", "scan/scan"],
  ["linux", "scan", undefined],
])("on %s the command %s is the file %s", ([platform, command, file]) => {
  const space = workspace();
  for (const name of ["scan/scan", "scan/scan.exe", "engines/run.bat"]) space.write(name, "");
  const path = define(space, "mine", { protocol: "hub", command, cwd: "../scan" });
  pretend(platform);
  expect(localEngine(path).player.definition).toMatchObject(
    file === undefined
      ? { command, files: [] }
      : { command: space.path(file), files: [{ path: space.path(file) }] },
  );
});

test.for([
  [3221225781, "crash", "it exited with status 0xC0000135 (a DLL that it needs is missing)"],
  [
    3221225786,
    "killed",
    "it exited with status 0xC000013A (its console was closed or interrupted)",
  ],
  [1, "crash", "it exited with status 1"],
])("the exit status %i is %s", ([status, kind, message]) => {
  expect(exitFault(status, null)).toMatchObject({ kind, message });
});
