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
    expect(writeText(space.path(`${index}.txt`), pieces)).rejects.toThrow("no text"),
  );
  await Promise.all(failures);
  await writeText(space.path("whole.txt"), ["text"]);
  expect(readdirSync(space.folder)).toEqual(["whole.txt"]);
});
