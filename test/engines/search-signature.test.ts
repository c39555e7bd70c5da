// The node count at a fixed depth changes with any change to the search, the move order or an
// evaluation, so it shows whether a refactoring left the play alone. If you mean to change the play,
// run `damarena bench ENGINE --depth 12`, and put its count here and in the commit message.

import { expect, test } from "vitest";
import { workspace } from "../support/workspace.js";

test.for([
  ["classic", 1_238_811],
  ["pattern", 1_250_557],
  ["pattern:hash=16", 1_068_691],
  ["neural", 290_407],
])("%s searches %i nodes to depth 12", async ([engine, nodes]) => {
  expect((await workspace().json(`bench ${engine} --depth 12`)).nodes).toBe(nodes);
});
