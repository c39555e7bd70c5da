// The JSON that announces the end of a test. One document serves Slack, which reads `text` and
// `blocks`, Discord, which reads `content`, and other programs, which read `test`.

import type { TestView } from "../../lab/views.js";
import { byWhom, currentStage, stateWords } from "../../lab/wording.js";
import { publicTest } from "../public/lab.js";

/** Keeps a message below Discord's limit of 2,000 characters, and Slack's of 3,000 in a block. */
const MAX_QUOTED_CHARACTERS = 100;
const DISCORD_SUPPRESS_EMBEDS = 4;
const ZERO_WIDTH_SPACE = "\u200b";

/** Shortens a user's text to one line, and breaks up mentions such as `@everyone`. */
function withoutMentions(text: string): string {
  return Array.from(text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " "))
    .slice(0, MAX_QUOTED_CHARACTERS)
    .join("")
    .replaceAll("@", `@${ZERO_WIDTH_SPACE}`);
}

/** Slack's links and mentions are written with these three characters. */
function forSlack(text: string): string {
  return withoutMentions(text)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** Discord shows a code span literally. Only a backtick could end the span. */
function forDiscord(text: string): string {
  return `\`${withoutMentions(text).replaceAll("`", "'")}\``;
}

/** `quote` must be applied to all text that comes from a user. */
function summary(test: TestView, quote: (text: string) => string): string {
  const {
    conditions = "",
    score = null,
    elo = null,
    summary: result = null,
  } = currentStage(test) ?? {};
  const figures = [conditions, score, elo && `Elo ${elo}`, result && quote(result)]
    .filter(Boolean)
    .join(", ");
  const heading = `Test ${test.test} (${quote(test.name)}) by ${quote(test.author)}`;
  return `${heading}: ${stateWords(test).text}${byWhom(test, quote)}.\n${figures}`;
}

/** Returns a test's page, or `null` for a wildcard host, which is not an address to visit. */
export function testLink(origin: string, test: number): string | null {
  const isWildcard = ["0.0.0.0", "[::]"].includes(new URL(origin).hostname);
  return isWildcard ? null : `${origin}/#/lab/${test}`;
}

/** `origin` is the lab's address. The message has only the fields that a stranger may see. */
export function chatMessage(ended: TestView, origin: string): object {
  const test = publicTest(ended);
  const url = testLink(origin, test.test);
  const text = summary(test, forSlack);
  return {
    text,
    mrkdwn: false,
    // Slack shows the blocks in place of `text`. In plain text, it makes no links and no emoji.
    blocks: [
      { type: "section", text: { type: "plain_text", text, emoji: false } },
      ...(url === null ? [] : [{ type: "section", text: { type: "mrkdwn", text: `<${url}>` } }]),
    ],
    unfurl_links: false,
    unfurl_media: false,
    content: summary(test, forDiscord) + (url === null ? "" : `\n${url}`),
    allowed_mentions: { parse: [] },
    flags: DISCORD_SUPPRESS_EMBEDS,
    url,
    test,
  };
}
