import { resolveEngine, type ResolvedEngine } from "../../engines/definitions/resolve.js";
import { atRevision } from "../../engines/definitions/revision.js";
import { freeze, placeFor } from "../../engines/definitions/save.js";
import { shortIdentity } from "../../engines/player.js";
import { localDay } from "../../input/days.js";
import { text } from "../../input/values.js";
import type { Answer, Command } from "../command.js";
import { readFlags } from "../flags.js";
import { printable } from "../text/printable.js";

async function save(
  engine: ResolvedEngine,
  path: string,
  when: string,
  commit: string | null,
): Promise<Answer> {
  const about = `${engine.player.name} ${when}`;
  const { name, identity } = await freeze(engine, path, about);
  return {
    data: { name, identity, file: path, commit },
    text: printable(`Froze ${about}: ${path}, version ${shortIdentity(identity)}.`),
  };
}

export const command: Command = {
  operands: "ENGINE NAME",
  flags: {
    Version: {
      revision: {
        value: "REV",
        about: "the engine as it was at this git revision, not as it is today",
      },
    },
  },
  examples: [
    ["engine freeze classic base", "keep today's classic before changing it"],
    ["engine freeze classic base --revision HEAD", "the same after the change has been made"],
  ],
  run: (call) => {
    const { revision } = readFlags({ revision: text.optional() }, call);
    const [spec = "", name = ""] = call.operands;
    const path = placeFor(name);
    if (revision === undefined) {
      return save(resolveEngine(spec), path, `as of ${localDay(new Date())}`, null);
    }
    return atRevision(spec, revision, ({ engine, commit, parts }) =>
      save(
        engine,
        path,
        `with the ${parts.join(" and ")} of commit ${commit.slice(0, 10)}`,
        commit,
      ),
    );
  },
};
