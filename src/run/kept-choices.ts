// A stored run keeps its conditions, even if the command that carries on with it gives others.

import { isDeepStrictEqual } from "node:util";
import type { PlaySettings } from "../store/settings.js";
import { settingsFrom, type RunChoices } from "./run-options.js";

/** The flags by which `choices` differ from a run's settings, and which a resume cannot change. */
export function keptChoices(stored: PlaySettings, choices: RunChoices): string[] {
  const { book, order = "random", seed = stored.seed } = choices;
  const asked = { ...settingsFrom(stored.kind, choices), seed };
  const byFlag = (settings: Omit<PlaySettings, "book">): Record<string, unknown> => ({
    "--games or --pairs": settings.sprt === null ? settings.pairs : null,
    "--nodes": settings.limit.nodes,
    "--depth": settings.limit.depth,
    "--movetime": settings.limit.moveMs,
    "--tc": settings.limit.timeControl,
    "--time-margin": settings.timeMarginMs,
    "--hang-timeout": settings.hangMs,
    "--sprt": settings.sprt,
    "--resign": settings.adjudication.resign,
    "--draw": settings.adjudication.draw,
    "--max-moves": settings.adjudication.maxMoves,
    "--tablebase": settings.adjudication.tablebase,
    "--random-plies": settings.randomPlies,
    "--variant": settings.variant,
    "--seed": settings.seed,
  });
  const [before, now] = [byFlag(stored), byFlag(asked)];
  return [
    ...Object.keys(now).filter((flag) => !isDeepStrictEqual(now[flag], before[flag])),
    ...(book !== undefined && book !== stored.book.name ? ["--book"] : []),
    ...(order === stored.book.order ? [] : ["--order"]),
  ];
}
