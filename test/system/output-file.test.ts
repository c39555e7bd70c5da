import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { writeText } from "../../src/system/output-file.js";
import { workspace } from "../support/workspace.js";

test("text that fails before its first piece leaves no draft", async () => {
  const space = workspace();
  const pieces = {
    [Symbol.iterator]() {
      throw new Error("no text");
    },
  };
  const failures = Array.from({ length: 200 }, (_, index) =>
    expect(writeText({ file: space.path(`${index}.txt`) }, pieces)).rejects.toThrow("no text"),
  );
  await Promise.all(failures);
  await writeText({ file: space.path("whole.txt") }, ["text"]);
  expect(readdirSync(space.folder)).toEqual(["whole.txt"]);
});

test("a file that appears during the write is kept", async () => {
  const space = workspace();
  function* pieces() {
    yield "ours";
    space.write("out.txt", "theirs");
  }
  await expect(writeText({ file: space.path("out.txt") }, pieces())).rejects.toThrow("exists");
  expect(readdirSync(space.folder)).toEqual(["out.txt"]);
  expect(space.read("out.txt")).toBe("theirs");
});

test("a file that stops being replaceable during the write is kept, even with force", async () => {
  const space = workspace();
  space.write("out.txt", "old");
  function* pieces() {
    yield "ours";
    space.write("out.txt", "edited");
  }
  const checkReplaceable = () => {
    if (space.read("out.txt") !== "old") throw new Error("it was edited");
  };
  const output = { file: space.path("out.txt"), force: true, checkReplaceable };
  await expect(writeText(output, pieces())).rejects.toThrow("it was edited");
  expect(readdirSync(space.folder)).toEqual(["out.txt"]);
  expect(space.read("out.txt")).toBe("edited");
});

test("a failure to read an input is not blamed on the output", async () => {
  const space = workspace();
  function* pieces() {
    yield space.read("missing.txt");
  }
  await expect(writeText({ file: space.path("out.txt") }, pieces())).rejects.toThrow("missing.txt");
});
