// A job with a single run: a match, a gauntlet, a tournament or self-play.

import { setting, type ValuesOf } from "../../input/setting.js";
import { listOf, oneOf, text } from "../../input/values.js";
import type { Report } from "../../results/report.js";
import { SELFPLAY_SETTINGS, TOURNAMENT_SETTINGS } from "../../run/run-settings.js";
import { planRun, type RunRequest } from "../../run/start-run.js";
import type { JobKind } from "../job.js";

export const PLAY_SETTINGS = {
  command: setting(oneOf("command", ["match", "gauntlet", "tournament", "selfplay"]), {
    value: "NAME",
    about: "the command whose games are played",
    default: "match",
  }),
  engines: setting(listOf(text), { value: "ENGINE,...", about: "the engines", default: [] }),
  ...TOURNAMENT_SETTINGS,
  ...SELFPLAY_SETTINGS,
};

export const play: JobKind<ValuesOf<typeof PLAY_SETTINGS>, RunRequest, Report> = {
  name: "play",
  settings: PLAY_SETTINGS,
  prepare: async ({ command, engines, ...own }, given) => ({
    spec: { command, engines, choices: { ...own, ...given } },
  }),
  run: (request, job) => job.play("run", () => planRun(request, job.hooks)),
};
