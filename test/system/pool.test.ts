import { expect, test } from "vitest";
import { Pool } from "../../src/system/pool/pool.js";
import { workspace } from "../support/workspace.js";

test("tasks fail with the cause, and do not wait, if no thread can start", async () => {
  const pool = new Pool(workspace().write("worker.mjs", 'throw new Error("no room");'), 2, null);
  await expect(pool.run(1)).rejects.toThrow("no room");
  await pool.close();
});
