import { availableParallelism } from "node:os";
import { SHIPPED_PROBLEMS } from "../../analysis/problems/collection.js";
import { MAX_TABLEBASE_PIECES } from "../../endgame/material.js";
import { LIMITS } from "../../input/limits.js";
import { setting, toggle } from "../../input/setting.js";
import { text, wholeNumber } from "../../input/values.js";
import { testNumbered } from "../../lab/actions.js";
import type { ActiveTest } from "../../lab/active-test.js";
import { withLab, type Lab } from "../../lab/lab.js";
import { originOf } from "../../lab/remote.js";
import { testView } from "../../lab/views.js";
import { runHeading } from "../../results/wording/run.js";
import { CONCURRENCY } from "../../run/run-options.js";
import { SESSION_SETTINGS } from "../../run/run-settings.js";
import { ON_WORKERS } from "../../run/ignored-settings.js";
import { allTokens } from "../../store/lab/tokens.js";
import { at, messageOf } from "../../system/errors.js";
import { hint } from "../../system/hints.js";
import { isLoopback } from "../../system/network.js";
import { chatMessage } from "../../web/lab/chat-message.js";
import { Notifier, webhookUrl } from "../../web/lab/notifier.js";
import { labRoutes } from "../../web/lab/routes.js";
import { openSite } from "../../web/server.js";
import { EXIT, type Command } from "../command.js";
import { DATABASE_FLAG, databaseOf } from "../database.js";
import { readFlags, warnOfUnused } from "../flags.js";
import { interruption } from "../interrupt.js";
import { ADDRESS_SETTINGS, printAddress } from "../site.js";
import { REDRAWS, say, showProgress, warn } from "../status-area.js";
import { progressLines } from "../text/progress.js";

const REDRAW_MS = 100;

const SITE_SETTINGS = {
  ...ADDRESS_SETTINGS,
  public: toggle("let anyone read results and games; errors, logs and changes need a token"),
  origin: setting(text, { value: "URL", about: "the lab's public URL, if it is behind a proxy" }),
  notify: setting(text, {
    value: "URL",
    about: "post a message to this webhook, such as Slack's or Discord's, when a test ends",
  }),
};

const PLAY_SETTINGS = {
  queue: SESSION_SETTINGS.queue,
  concurrency: CONCURRENCY,
  untilIdle: toggle("stop when no test is left to play"),
};

const CAP_SETTINGS = {
  maxThreads: setting(wholeNumber(1, LIMITS.searchThreads), {
    value: "N",
    about:
      "the maximum search threads of an engine; by default the lab's own threads, or 1 with --queue",
  }),
  maxHash: setting(wholeNumber(1, 1_000_000), {
    value: "MB",
    about: "the maximum size of an engine's hash table",
    default: 1024,
  }),
  maxTablebase: setting(wholeNumber(0, MAX_TABLEBASE_PIECES), {
    value: "PIECES",
    about: "the maximum number of pieces in endgame tables",
    default: 4,
  }),
};

function statusLines({ progress }: ActiveTest, queue: string | undefined): string[] {
  if (progress === undefined) return [];
  return [runHeading(progress.report)[0] ?? "", progressLines(progress, false, queue).join("; ")];
}

function announceEndings({ store, scheduler }: Lab, notifier: Notifier, origin: string): void {
  scheduler.onEnded = (id) => {
    try {
      const test = store.snapshot(() =>
        testView(store, scheduler.activeTests, testNumbered(store, id)),
      );
      notifier.post(id, chatMessage(test, origin));
    } catch (error) {
      // A message that cannot be written must not stop the lab.
      warn(`test ${id}: no message was sent for --notify: ${messageOf(error)}`);
    }
  };
}

export const command: Command = {
  operands: "",
  flags: {
    Site: { ...SITE_SETTINGS, ...DATABASE_FLAG },
    Play: PLAY_SETTINGS,
    "Limits on submitted tests": CAP_SETTINGS,
  },
  examples: [
    ["lab serve", "accept tests, and play them on this machine"],
    [
      "lab serve --queue redis://hub.local --origin https://lab.example.org",
      "behind a TLS proxy, with workers",
    ],
  ],
  run: async (call) => {
    const {
      queue,
      concurrency: threads = availableParallelism(),
      ...flags
    } = readFlags({ ...SITE_SETTINGS, ...PLAY_SETTINGS, ...CAP_SETTINGS }, call);
    const { host, port, origin: written, notify } = flags;
    const origin = written === undefined ? undefined : at("--origin", () => originOf(written));
    const notifier =
      notify === undefined
        ? undefined
        : new Notifier(
            at("--notify", () => webhookUrl(notify)),
            warn,
          );
    if (queue !== undefined) warnOfUnused(call, ["concurrency"], ON_WORKERS);
    const caps = {
      threads: flags.maxThreads ?? (queue === undefined ? threads : 1),
      hashMb: flags.maxHash,
      tablebasePieces: flags.maxTablebase,
    };
    const db = databaseOf(call);
    const options = { db, queue, threads, caps, say, warn, signal: interruption() };
    const idle = await withLab(options, async (lab) => {
      const routes = labRoutes(lab, { public: flags.public, origin });
      const site = await openSite({
        db,
        host,
        port,
        origin,
        lab: routes,
        problems: SHIPPED_PROBLEMS,
        onWarning: warn,
      });
      if (notifier !== undefined)
        announceEndings(lab, notifier, origin ?? new URL(site.url).origin);
      if (allTokens(lab.store).every(({ revoked }) => revoked !== null))
        say(`Nobody has a token yet; ${hint(["lab", "token", "NAME"], { db })} makes one.`);
      if (!isLoopback(host) && origin === undefined)
        warn("tokens cross the network as plain text; put the lab behind a TLS proxy");
      printAddress(call, site.url, db);

      const lines = (): string[] =>
        [...lab.scheduler.activeTests.values()].flatMap((active) => statusLines(active, queue));
      const redraw = setInterval(() => REDRAWS && showProgress(lines), REDRAW_MS);
      try {
        return await lab.scheduler.run(flags.untilIdle);
      } finally {
        clearInterval(redraw);
        await site.close();
        await notifier?.close();
      }
    });
    return { text: "", status: flags.untilIdle && !idle ? EXIT.interrupted : EXIT.done };
  },
};
