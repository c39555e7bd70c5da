// The list of commands. Each is imported only when it is called, so that `--help` is fast.

import type { Command } from "./command.js";

export interface CommandEntry {
  readonly about: string;
  readonly load?: () => Promise<Command>;
  readonly items?: CommandList;
}

export type CommandList = Readonly<Record<string, CommandEntry>>;

function item(about: string, load: () => Promise<{ command: Command }>): CommandEntry {
  return { about, load: async () => (await load()).command };
}

export const COMMANDS: CommandList = {
  match: item("play two engines against each other", () => import("./commands/match.js")),
  gauntlet: item("play one engine against several", () => import("./commands/gauntlet.js")),
  tournament: item(
    "play a round robin, a Swiss event or a knockout",
    () => import("./commands/tournament.js"),
  ),
  selfplay: item("play games to learn from", () => import("./commands/selfplay.js")),
  resume: item("finish or extend a run", () => import("./commands/resume.js")),
  bisect: item(
    "find the commit that lost an engine its strength",
    () => import("./commands/bisect.js"),
  ),
  lab: {
    about: "keep a queue of tests, alone or for a team",
    items: {
      serve: item(
        "take tests, play them, and show the web page",
        () => import("./commands/lab-serve.js"),
      ),
      submit: item("add a test to a lab's queue", () => import("./commands/lab-submit.js")),
      list: item("list a lab's tests", () => import("./commands/lab-list.js")),
      pause: item("hold a test", () => import("./commands/lab-pause.js")),
      resume: item("let a test go on", () => import("./commands/lab-resume.js")),
      cancel: item("end a test", () => import("./commands/lab-cancel.js")),
      priority: item("move a test in the queue", () => import("./commands/lab-priority.js")),
      token: item("make a token", () => import("./commands/lab-token.js")),
      tokens: item("list the tokens", () => import("./commands/lab-tokens.js")),
      revoke: item("end a token", () => import("./commands/lab-revoke.js")),
    },
  },
  worker: item("play the games of queued runs", () => import("./commands/worker.js")),
  runs: {
    ...item("list the stored runs", () => import("./commands/runs.js")),
    items: {
      rename: item("give a run a name", () => import("./commands/runs-rename.js")),
      annotate: item("keep a note with a run", () => import("./commands/runs-annotate.js")),
      delete: item("delete runs and their games", () => import("./commands/runs-delete.js")),
    },
  },
  report: item("show a run's results", () => import("./commands/report.js")),
  explain: item("say where and why games were lost", () => import("./commands/explain.js")),
  ratings: item("rate the players of stored games", () => import("./commands/ratings.js")),
  stats: item("compute Elo and an SPRT from counts", () => import("./commands/stats.js")),
  games: item("find stored games", () => import("./commands/games.js")),
  explore: item("show the moves played from a position", () => import("./commands/explore.js")),
  review: item(
    "have an engine mark the mistakes in stored games",
    () => import("./commands/review.js"),
  ),
  export: item("write stored games as PDN", () => import("./commands/export.js")),
  publish: item("write a run as a folder of web pages", () => import("./commands/publish.js")),
  import: item("store the games of PDN files", () => import("./commands/import.js")),
  db: {
    about: "back up, compact and merge databases",
    items: {
      backup: item("copy the database", () => import("./commands/db-backup.js")),
      compact: item("shrink the database's file", () => import("./commands/db-compact.js")),
      merge: item("add the runs of other databases", () => import("./commands/db-merge.js")),
    },
  },
  engine: {
    about: "list, check, freeze and serve engines",
    items: {
      list: item("list the engines and their options", () => import("./commands/engine-list.js")),
      check: item(
        "take an engine through its protocol",
        () => import("./commands/engine-check.js"),
      ),
      serve: item(
        "offer a built-in engine over Hub or DXP",
        () => import("./commands/engine-serve.js"),
      ),
      freeze: item("save a version of an engine", () => import("./commands/engine-freeze.js")),
    },
  },
  book: {
    about: "make and examine opening books",
    items: {
      generate: item("make an opening book", () => import("./commands/book-generate.js")),
      info: item(
        "describe a book, and how its openings fared",
        () => import("./commands/book-info.js"),
      ),
    },
  },
  tune: {
    about: "fit weights and tune options",
    items: {
      texel: item("fit an evaluation to stored games", () => import("./commands/tune-texel.js")),
      spsa: item("tune an engine's options by playing", () => import("./commands/tune-spsa.js")),
      rounds: item(
        "play, fit and verify, several times over",
        () => import("./commands/tune-rounds.js"),
      ),
      positions: item(
        "write labelled positions for your own program",
        () => import("./commands/tune-positions.js"),
      ),
    },
  },
  serve: item("open the web page", () => import("./commands/serve.js")),
  analyse: item("search a position", () => import("./commands/analyse.js")),
  solve: item("prove a position's result", () => import("./commands/solve.js")),
  tablebase: {
    about: "build and probe endgame tables",
    items: {
      build: item("build the endgame tables", () => import("./commands/tablebase-build.js")),
      probe: item("look a position up in them", () => import("./commands/tablebase-probe.js")),
    },
  },
  problems: {
    ...item("list the forced-win problems", () => import("./commands/problems.js")),
    items: {
      play: item("solve one in the terminal", () => import("./commands/problems-play.js")),
      test: item("run an engine over them", () => import("./commands/problems-test.js")),
      generate: item("find new ones", () => import("./commands/problems-generate.js")),
    },
  },
  perft: item("count the move sequences from a position", () => import("./commands/perft.js")),
  bench: item("measure an engine's speed", () => import("./commands/bench.js")),
  completion: item("print a shell's completion script", () => import("./commands/completion.js")),
};
