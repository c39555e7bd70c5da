// The commands that manage the tokens in a lab's database.

import { read } from "../../input/values.js";
import { LABEL } from "../../lab/label.js";
import { localTime } from "../../results/wording/numbers.js";
import { allTokens, issueToken, revokeToken } from "../../store/lab/tokens.js";
import { at, quoted } from "../../system/errors.js";
import { TOKEN_VARIABLE } from "../../system/secrets.js";
import type { Command } from "../command.js";
import { DATABASE_FLAG, withDatabase, withFreeDatabase } from "../database.js";
import { say } from "../status-area.js";
import { columns } from "../text/table.js";

export const issue: Command = {
  operands: "NAME",
  flags: { "The lab's database": DATABASE_FLAG },
  examples: [["lab token ci", "print a new token for a user called ci"]],
  run: async (call) => {
    const name = at("NAME", () => read(LABEL, call.operands[0]));
    const token = await withFreeDatabase(call, "create", (store) => issueToken(store, name));
    if (!call.json)
      say(`Put this in ${TOKEN_VARIABLE}, or sign in with it. It is not shown again.`);
    return { data: { name, token }, text: token };
  },
};

export const list: Command = {
  operands: "",
  flags: { "The lab's database": DATABASE_FLAG },
  examples: [["lab tokens", "list the names of active and revoked tokens"]],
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

export const revoke: Command = {
  operands: "NAME",
  flags: { "The lab's database": DATABASE_FLAG },
  examples: [["lab revoke ci", "refuse that token from now on; its tests stay in the queue"]],
  run: async (call) => {
    const [name = ""] = call.operands;
    await withFreeDatabase(call, "write", (store) => revokeToken(store, name));
    return { data: { name }, text: `The token of ${quoted(name)} is revoked.` };
  },
};
