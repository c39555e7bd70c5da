import { revokeToken } from "../../store/lab/tokens.js";
import { quoted } from "../../system/errors.js";
import type { Command } from "../command.js";
import { withFreeDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";

export const command: Command = {
  operands: "NAME",
  flags: { "The lab's database": DATABASE_FLAG },
  examples: [["lab revoke ci", "refuse that token from now on; its tests stay in the queue"]],
  run: async (call) => {
    const [name = ""] = call.operands;
    await withFreeDatabase(call, "write", (store) => revokeToken(store, name));
    return { data: { name }, text: `The token of ${quoted(name)} is revoked.` };
  },
};
