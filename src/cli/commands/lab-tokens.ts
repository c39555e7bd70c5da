import { localTime } from "../../results/wording/numbers.js";
import { allTokens } from "../../store/lab/tokens.js";
import type { Command } from "../command.js";
import { withDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";
import { columns } from "../text/table.js";

export const command: Command = {
  operands: "",
  flags: { "The lab's database": DATABASE_FLAG },
  examples: [["lab tokens", "who has a token, and whose was revoked"]],
  run: async (call) => {
    const tokens = await withDatabase(call, "read", allTokens);
    const rows = tokens.map(({ name, created, revoked }) => [
      name,
      localTime(created),
      revoked === null ? "" : localTime(revoked),
    ]);
    const table = columns([["Name", "Created", "Revoked"], ...rows], "l").join("\n");
    return { data: { tokens }, text: tokens.length === 0 ? "No tokens yet." : table };
  },
};
