// The Redis or Valkey server. Its URL may hold a password, so only `name` is ever shown.

import { Redis } from "ioredis";
import { causeOf, InputError, messageOf } from "../input/errors.js";
import { PASSWORD_VARIABLE } from "../input/hints.js";

export interface Server {
  readonly name: string;
  readonly options: {
    readonly host: string;
    readonly port: number;
    readonly db: number;
    readonly username?: string;
    readonly password?: string;
    readonly tls?: object;
  };
}

const REDIS_PORT = 6379;
const REACH_MS = 4000;
const RETRY_MS = 500;

function serverAt(written: string): Server {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  const malformed = new InputError(
    "--queue: expected redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS; write signs in a password as %XX",
  );
  const wellFormed =
    url !== undefined &&
    /^rediss?:$/.test(url.protocol) &&
    url.hostname !== "" &&
    /^\/?\d*$/.test(url.pathname);
  if (!wellFormed || url.hash !== "" || url.search !== "") throw malformed;
  const decoded = (text: string): string | undefined => {
    try {
      return decodeURIComponent(text) || undefined;
    } catch {
      throw malformed;
    }
  };
  const port = Number(url.port || REDIS_PORT);
  const host = url.hostname.replace(/^\[(.*)\]$/, "$1");
  return {
    name: `${url.protocol}//${url.hostname}:${port}`,
    options: {
      host,
      port,
      db: Number(url.pathname.slice(1)),
      username: decoded(url.username),
      password: decoded(url.password) ?? process.env[PASSWORD_VARIABLE],
      tls: url.protocol === "rediss:" ? {} : undefined,
    },
  };
}

function complaintAbout({ name }: Server, error: unknown): InputError {
  if (/WRONGPASS|NOAUTH|invalid password/i.test(messageOf(error))) {
    return new InputError(
      `${name}: the password is wrong or missing; give it in the URL or in ${PASSWORD_VARIABLE}`,
    );
  }
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  return new InputError(`${name}: cannot reach the queue: ${causeOf(cause)}`);
}

/** Checks that the server answers. Later trouble is waited out, but at the start it is more likely a mistake. */
export async function reachServer(url: string): Promise<Server> {
  const server = serverAt(url);
  const probe = new Redis({
    ...server.options,
    lazyConnect: true,
    retryStrategy: () => null,
    connectTimeout: REACH_MS,
    commandTimeout: REACH_MS,
  });
  let trouble: unknown;
  probe.on("error", (error) => (trouble ??= error));
  try {
    await probe.connect();
    await probe.ping();
    if (trouble !== undefined) throw trouble;
    return server;
  } catch (error) {
    throw complaintAbout(server, trouble ?? error);
  } finally {
    probe.disconnect();
  }
}

/** For BullMQ's own connections, which wait for as long as the server is away. */
export function patientOptions({
  options,
}: Server): Server["options"] & { retryStrategy: () => number; maxRetriesPerRequest: null } {
  return { ...options, retryStrategy: () => RETRY_MS, maxRetriesPerRequest: null };
}

/** A connection whose commands fail soon while the server is away, for work that is repeated anyway. */
export function openConnection(server: Server): Redis {
  return new Redis({
    ...patientOptions(server),
    maxRetriesPerRequest: 1,
    commandTimeout: 10_000,
  }).on("error", () => {});
}

/** Waits for some tidying up, but not for a server that is away. */
export async function briefly(work: Promise<unknown>, limitMs = 1500): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([
    work.catch(() => {}),
    new Promise((resolve) => (timer = setTimeout(resolve, limitMs))),
  ]);
  clearTimeout(timer);
}
