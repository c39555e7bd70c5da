// Every command. Each is loaded only when it is called, which keeps the help quick.

import type { Command } from "./command.js";

export interface MenuItem {
  readonly about: string;
  readonly load?: () => Promise<Command>;
  readonly items?: Menu;
}

export type Menu = Readonly<Record<string, MenuItem>>;

function item(about: string, load: () => Promise<{ command: Command }>): MenuItem {
  return { about, load: async () => (await load()).command };
}

export const MENU: Menu = {
  match: item("play two engines against each other", () => import("./commands/match.js")),
  runs: item("list the stored runs", () => import("./commands/runs.js")),
  report: item("show a run's results", () => import("./commands/report.js")),
  stats: item("compute Elo and an SPRT from counts", () => import("./commands/stats.js")),
  export: item("write stored games as PDN", () => import("./commands/export.js")),
  engine: {
    about: "look at engines",
    items: {
      list: item("list the engines and their options", () => import("./commands/engine-list.js")),
    },
  },
  book: {
    about: "make and examine opening books",
    items: {
      generate: item("make an opening book", () => import("./commands/book-generate.js")),
    },
  },
  analyse: item("search a position", () => import("./commands/analyse.js")),
  perft: item("count the move sequences from a position", () => import("./commands/perft.js")),
  bench: item("measure an engine's speed", () => import("./commands/bench.js")),
};
