import { read } from "../../input/values.js";
import { LABEL } from "../../lab/label.js";
import { issueToken } from "../../store/lab/tokens.js";
import { at } from "../../system/errors.js";
import { TOKEN_VARIABLE } from "../../system/secrets.js";
import type { Command } from "../command.js";
import { withFreeDatabase } from "../database.js";
import { DATABASE_FLAG } from "../flags.js";
import { StatusArea } from "../status-area.js";

export const command: Command = {
  operands: "NAME",
  flags: { "The lab's database": DATABASE_FLAG },
  examples: [["lab token ci", "print a new token, whose tests are shown as those of ci"]],
  run: async (call) => {
    const name = at("NAME", () => read(LABEL, call.operands[0]));
    const token = await withFreeDatabase(call, "create", (store) => issueToken(store, name));
    if (!call.json)
      new StatusArea().say(
        `Put this in ${TOKEN_VARIABLE}, or sign in with it. It is not shown again.`,
      );
    return { data: { name, token }, text: token };
  },
};
