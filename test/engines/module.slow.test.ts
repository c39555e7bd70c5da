import { expect, test } from "vitest";
import { runMatch } from "../../src/index.js";
import { strays } from "../support/engines.js";
import { checkOverruns, withLongEnoughLimit } from "../support/time-limits.js";
import { workspace } from "../support/workspace.js";

const SHORT = {
  second: "random",
  pairs: 1,
  maxMoves: 6,
  book: "ballot",
  seed: 1,
  concurrency: 1,
};

test.for([
  ['throw new Error("oops")', "crash", /it threw "oops".*mine\.ts/],
  ["process.exit(7)", "crash", /status 7/],
  ["for (;;);", "hang", /hang timeout/],
  ["return new Promise(() => {})", "hang", /hang timeout/],
  ['return "32-28"', "unreadable-move", /think must return \{ move \}/],
])("a module that does %s as White loses that game only", ([deed, reason, detail]) =>
  withLongEnoughLimit(async (seconds) => {
    const space = workspace();
    const first = space.write(
      "mine.ts",
      `import { appendFileSync } from "node:fs";
     appendFileSync("pids", process.pid + "\\n");
     export default class {
       think({ position }: any) {
         console.log("done move=1-50");
         if (position.turn === "white") { ${deed} }
         return { move: position.legalMoves()[0] };
       }
     }`,
    );
    await runMatch({
      ...SHORT,
      first,
      hangTimeout: reason === "hang" ? seconds : 60,
      db: space.db,
    });
    checkOverruns(space, 1);
    expect(space.query("SELECT reason, detail FROM games ORDER BY number")).toMatchObject([
      { reason, detail: expect.stringMatching(detail) },
      { reason: "move-limit" },
    ]);
    expect(strays(space)).toEqual([]);
  }),
);
