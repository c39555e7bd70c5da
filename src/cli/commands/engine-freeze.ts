import { withScratchBuild } from "../../engines/builds/build-commit.js";
import { resolveEngine, type ResolvedEngine } from "../../engines/definitions/resolve.js";
import { engineAtRevision } from "../../engines/definitions/revision.js";
import { checkFrozen, placeFor, saveEngine } from "../../engines/definitions/save.js";
import { shortIdentity } from "../../engines/player.js";
import { localDay } from "../../input/days.js";
import { setting } from "../../input/setting.js";
import { text } from "../../input/values.js";
import type { Command } from "../command.js";
import { readFlags } from "../flags.js";
import { printable } from "../text/line.js";

async function version(
  spec: string,
  revision: string | undefined,
  scratch: string,
): Promise<{ engine: ResolvedEngine; when: string; commit: string | null }> {
  if (revision === undefined) {
    const engine = await resolveEngine(spec, { scratch });
    return { engine, when: `as of ${localDay(new Date())}`, commit: null };
  }
  const { engine, commit, parts } = await engineAtRevision(spec, revision, scratch);
  return {
    engine,
    when: `with the ${parts.join(" and ")} of commit ${commit.slice(0, 10)}`,
    commit,
  };
}

const SETTINGS = {
  revision: setting(text, {
    value: "REV",
    about: "save the engine as it was at this git revision, instead of its current files",
  }),
};

export const command: Command = {
  operands: "ENGINE NAME",
  flags: { Version: SETTINGS },
  examples: [
    ["engine freeze classic base", "keep today's classic before changing it"],
    [
      "engine freeze classic base --revision HEAD",
      "keep the committed classic, if you have already edited it",
    ],
  ],
  run: async (call) => {
    const { revision } = readFlags(SETTINGS, call);
    const [spec = "", wanted = ""] = call.operands;
    const path = placeFor(wanted);
    const { copy, about, commit } = await withScratchBuild(async (scratch) => {
      const { engine, when, ...found } = await version(spec, revision, scratch);
      const { name, definition } = engine.player;
      const parts = { definition, assets: engine.assets };
      const saved = await saveEngine(parts, path, `${name} ${when}`, { frozen: true });
      return { copy: saved.player, about: `${name} ${when}`, ...found };
    });
    // The temporary build is now deleted, so this check fails if the frozen engine depends on it.
    await checkFrozen(copy, path);
    const { name, identity } = copy;
    return {
      data: { name, identity, file: path, commit },
      text: printable(`Froze ${about}: ${path}, version ${shortIdentity(identity)}.`),
    };
  },
};
