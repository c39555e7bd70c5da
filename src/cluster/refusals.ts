// A server that answers, but will not do what a queue needs.

import { messageOf } from "../system/errors.js";

export const NO_CLUSTER = "is part of a Redis Cluster; the queue needs a single server";

/** By the code that begins the server's reply. A script's error has it further on. */
const REFUSALS: readonly (readonly [RegExp, string])[] = [
  [/\bOOM\b/, "is out of memory; raise its maxmemory, or free some"],
  [/\b(CROSSSLOT|CLUSTERDOWN|MOVED)\b|in cluster mode/, NO_CLUSTER],
  [/\bREADONLY\b/, "is a read-only replica; name its primary"],
  [/\bMISCONF\b/, 'cannot save to its disk, and so takes no writes; start it with --save ""'],
  [/\bNOPERM\b/, 'denies this user a command or a key; allow all commands on "damarena:*"'],
];

/** Why the server refused, to follow its name. `undefined` if the error is not a reply of the server. */
export function refusalIn(error: unknown): string | undefined {
  if (!(error instanceof Error) || error.name !== "ReplyError") return undefined;
  // A failed transaction says only EXECABORT, and ioredis keeps the reasons beside that.
  const reasons = "previousErrors" in error ? [error.previousErrors].flat() : [];
  const reply = messageOf(reasons[0] ?? error);
  return REFUSALS.find(([code]) => code.test(reply))?.[1] ?? `refuses: ${reply}`;
}

/** What is wrong with a server that worked before, to follow its name. */
export function troubleIn(error: unknown): string {
  return refusalIn(error) ?? "does not answer";
}
