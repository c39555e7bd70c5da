// The list of commands. Each is imported only when it is called, so that `--help` is fast.

import type { Command } from "./command.js";

export interface CommandEntry {
  readonly about: string;
  readonly load?: () => Promise<Command>;
  readonly items?: CommandList;
}

export type CommandList = Readonly<Record<string, CommandEntry>>;

/** Returns a function that makes entries for a module that exports several commands. */
function family<Name extends string>(
  load: () => Promise<Record<Name, Command>>,
): (name: Name, about: string) => CommandEntry {
  return (name, about) => ({ about, load: async () => (await load())[name] });
}

/** Makes the entry for a module that exports one command. */
function item(about: string, load: () => Promise<{ command: Command }>): CommandEntry {
  return family(load)("command", about);
}

const play = family(() => import("./commands/play.js"));
const labAction = family(() => import("./commands/lab-actions.js"));
const labTokens = family(() => import("./commands/lab-tokens.js"));
const runs = family(() => import("./commands/runs.js"));
const games = family(() => import("./commands/games.js"));
const prove = family(() => import("./commands/solve.js"));
const db = family(() => import("./commands/db.js"));

export const COMMANDS: CommandList = {
  match: play("match", "play two engines against each other"),
  gauntlet: play("gauntlet", "play one engine against several"),
  tournament: play("tournament", "play a round robin, a Swiss event or a knockout"),
  selfplay: play("selfplay", "play an engine against itself, to make training games"),
  resume: item("finish or extend a run", () => import("./commands/resume.js")),
  rate: item("measure an engine's rating on a fixed scale", () => import("./commands/rate.js")),
  bisect: item("find the commit that made an engine weaker", () => import("./commands/bisect.js")),
  lab: {
    about: "run a lab, which is a server with a queue of tests",
    items: {
      serve: item(
        "start a lab: accept tests, play them, and serve the web page",
        () => import("./commands/lab-serve.js"),
      ),
      submit: item("add a test to a lab's queue", () => import("./commands/lab-submit.js")),
      list: item("list a lab's tests", () => import("./commands/lab-list.js")),
      show: item("show one test of a lab", () => import("./commands/lab-show.js")),
      pause: labAction("pause", "pause a test"),
      resume: labAction("resume", "resume a paused test"),
      cancel: labAction("cancel", "cancel a test"),
      priority: labAction("setPriority", "change a test's priority"),
      token: labTokens("issue", "create an access token for a lab"),
      tokens: labTokens("list", "list a lab's access tokens"),
      revoke: labTokens("revoke", "revoke an access token"),
    },
  },
  worker: item(
    "play games for runs that other machines started with --queue",
    () => import("./commands/worker.js"),
  ),
  runs: {
    ...runs("list", "list the stored runs"),
    items: {
      rename: runs("rename", "give a run a name"),
      annotate: runs("annotate", "add a note to a run"),
      delete: runs("remove", "delete runs and their games"),
    },
  },
  report: item("show a run's results", () => import("./commands/report.js")),
  explain: item("say where and why games were lost", () => import("./commands/explain.js")),
  ratings: item("rate the players of stored games", () => import("./commands/ratings.js")),
  stats: item("compute Elo and an SPRT from counts", () => import("./commands/stats.js")),
  games: games("find", "find stored games"),
  explore: games("explore", "show the moves played from a position"),
  review: item(
    "have an engine mark the mistakes in stored games or PDN files",
    () => import("./commands/review.js"),
  ),
  rerun: item("play a stored game again, to debug an engine", () => import("./commands/rerun.js")),
  export: item("write stored games as PDN", () => import("./commands/export.js")),
  publish: item("write a run as a folder of web pages", () => import("./commands/publish.js")),
  import: item("store the games of PDN files", () => import("./commands/import.js")),
  db: {
    about: "back up, compact and merge databases",
    items: {
      backup: db("backup", "copy the database"),
      compact: db("shrink", "shrink the database's file"),
      merge: db("merge", "add the runs of other databases"),
    },
  },
  engine: {
    about: "list, check, freeze and serve engines",
    items: {
      list: item("list the engines and their options", () => import("./commands/engine-list.js")),
      check: item(
        "check that an engine follows its protocol and the rules",
        () => import("./commands/engine-check.js"),
      ),
      serve: item(
        "run any engine for another program, over Hub or DXP",
        () => import("./commands/engine-serve.js"),
      ),
      freeze: item(
        "save a copy of an engine that later changes do not affect",
        () => import("./commands/engine-freeze.js"),
      ),
    },
  },
  book: {
    about: "make and examine opening books",
    items: {
      generate: item(
        "make a book of openings for tests",
        () => import("./commands/book-generate.js"),
      ),
      build: item(
        "grow a book for an engine to play from",
        () => import("./commands/book-build.js"),
      ),
      info: item(
        "describe a book, and the results of its openings",
        () => import("./commands/book-info.js"),
      ),
    },
  },
  tune: {
    about: "fit weights and tune options",
    items: {
      texel: item(
        "fit an evaluation's weights to stored games",
        () => import("./commands/tune-texel.js"),
      ),
      spsa: item(
        "tune an engine's options by playing games",
        () => import("./commands/tune-spsa.js"),
      ),
      rounds: item(
        "train an engine in rounds of self-play, fitting and testing",
        () => import("./commands/tune-rounds.js"),
      ),
      positions: item(
        "export labelled positions for your own trainer",
        () => import("./commands/tune-positions.js"),
      ),
    },
  },
  serve: item("serve the web page", () => import("./commands/serve.js")),
  analyse: item("search a position", () => import("./commands/analyse.js")),
  solve: prove("solve", "prove a position's result"),
  tablebase: {
    about: "build and probe endgame tables",
    items: {
      build: item("build the endgame tables", () => import("./commands/tablebase-build.js")),
      probe: prove("probe", "look up a position in the endgame tables"),
    },
  },
  problems: {
    ...item("list the forced-win problems", () => import("./commands/problems.js")),
    items: {
      play: item(
        "solve a problem yourself, in the terminal",
        () => import("./commands/problems-play.js"),
      ),
      test: item(
        "count the problems that an engine solves",
        () => import("./commands/problems-test.js"),
      ),
      generate: item("find new problems", () => import("./commands/problems-generate.js")),
    },
  },
  perft: item("count the move sequences from a position", () => import("./commands/perft.js")),
  bench: item("measure an engine's speed", () => import("./commands/bench.js")),
  completion: item("print a shell's completion script", () => import("./commands/completion.js")),
};
