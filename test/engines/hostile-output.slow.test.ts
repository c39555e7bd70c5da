import fc from "fast-check";
import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { define } from "../support/engines.js";
import { skipOnWindows } from "../support/system.js";
import { workspace } from "../support/workspace.js";

const GAMES = 120;

/** Plays an engine that answers each search with other bytes, and then runs `afterwards`. */
async function endingsOfNoise(afterwards, hangTimeout) {
  const space = workspace();
  const piece = fc.oneof(
    fc
      .constantFrom(
        "done",
        "info",
        "error",
        "pong",
        "wait",
        "param",
        " move=",
        " score=",
        " nodes=",
        "32-28",
        "1x2x3",
        "1e999",
        "-",
        '"',
        "=",
        "\n",
        "\n",
        "\r",
        "\0",
      )
      .map((text) => Buffer.from(text)),
    fc.uint8Array({ maxLength: 20 }).map((bytes) => Buffer.from(bytes)),
  );
  for (const [index, pieces] of fc
    .sample(fc.array(piece, { maxLength: 40, size: "max" }), { seed: 17, numRuns: GAMES })
    .entries()) {
    space.write(`engines/bytes/${index}`, Buffer.concat(pieces));
  }
  // Each search is answered with the next file, and each game is then lost one way or another.
  const go = `go) file=bytes/$(ls bytes | head -n 1); mv "$file" sent; cat sent; ${afterwards};;`;
  const script = `while read command rest; do case $command in hub) echo id name=sh; echo wait;; init) echo ready;; ping) echo pong;; ${go} quit) exit;; esac; done`;
  const first = define(space, "noise", { protocol: "hub", command: "sh", args: ["-c", script] });

  const options = {
    second: "random",
    games: GAMES,
    hangTimeout,
    maxFaultRate: 100,
    concurrency: 1,
    seed: 1,
  };
  const report = await runMatch({ ...options, first, db: space.db });
  expect(report).toMatchObject({ status: "finished", pairings: [{ losses: GAMES }] });
  return Object.keys(report.endings);
}

test("no bytes in answer to a search can crash a run", async (context) => {
  skipOnWindows(context, "sh");
  // The engine's exit ends the wait, so its bytes are read however busy the machine is.
  const endings = await endingsOfNoise("exit", 60);
  expect(endings.toSorted()).toEqual(["crash", "gave-up", "unreadable-move"]);
});

test("no bytes that are followed by silence can hang a run", async (context) => {
  skipOnWindows(context, "sh");
  expect(await endingsOfNoise("true", 0.02)).toContain("hang");
});
