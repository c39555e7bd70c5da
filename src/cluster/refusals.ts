// Messages for a server that is reachable, but refuses commands that the queue needs.

import { messageOf } from "../system/errors.js";

export const NO_CLUSTER = "is part of a Redis Cluster; the queue needs a single server";

/** Advice for each Redis error code. The code starts the reply, except in an error from a script. */
const REFUSALS: readonly (readonly [RegExp, string])[] = [
  [/\bOOM\b/, "is out of memory; raise its maxmemory, or free some"],
  [/\b(CROSSSLOT|CLUSTERDOWN|MOVED)\b|in cluster mode/, NO_CLUSTER],
  [/\bREADONLY\b/, "is a read-only replica; name its primary"],
  [/\bMISCONF\b/, 'cannot save to its disk, and so takes no writes; start it with --save ""'],
  [/\bNOPERM\b/, 'denies this user a command or a key; allow all commands on "damarena:*"'],
];

/**
 * Explains an error reply from the server, as text to follow the server's name. Returns `undefined`
 * if the error is not such a reply.
 */
export function refusalIn(error: unknown): string | undefined {
  if (!(error instanceof Error) || error.name !== "ReplyError") return undefined;
  // A failed transaction reports only EXECABORT. ioredis puts the causes in `previousErrors`.
  const reasons = "previousErrors" in error ? [error.previousErrors].flat() : [];
  const reply = messageOf(reasons[0] ?? error);
  return REFUSALS.find(([code]) => code.test(reply))?.[1] ?? `refuses: ${reply}`;
}

/** Describes an error from a server that worked before, as text to follow the server's name. */
export function describeServerError(error: unknown): string {
  return refusalIn(error) ?? "does not answer";
}
