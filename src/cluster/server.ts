// The Redis or Valkey server. Its URL may hold a password, so only `name` is ever shown.

import { isIP } from "node:net";
import { Redis, type RedisOptions } from "ioredis";
import { causeOf, InputError, messageOf } from "../system/errors.js";
import { PASSWORD_VARIABLE } from "../system/secrets.js";
import { NO_CLUSTER, refusalIn } from "./refusals.js";
import { PREFIX } from "./run-directory.js";

export interface Server {
  readonly name: string;
  readonly options: Pick<RedisOptions, "host" | "port" | "db" | "username" | "password" | "tls">;
}

const REDIS_PORT = 6379;
/** The oldest Redis version that ioredis supports and BullMQ recommends. */
const OLDEST_REDIS = "6.2";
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
      // Hosted servers route by the host name in the TLS handshake (SNI), which must not be an IP address.
      tls:
        url.protocol === "rediss:"
          ? { servername: isIP(host) === 0 ? host : undefined }
          : undefined,
    },
  };
}

function connectionFailure({ name }: Server, error: unknown): InputError {
  if (/WRONGPASS|NOAUTH|invalid password/i.test(messageOf(error))) {
    return new InputError(
      `${name}: the password is wrong or missing; give it in the URL or in ${PASSWORD_VARIABLE}`,
    );
  }
  const refusal = error instanceof InputError ? error.message : refusalIn(error);
  if (refusal !== undefined) return new InputError(`${name} ${refusal}`);
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  return new InputError(`${name}: cannot reach the queue: ${causeOf(cause)}`);
}

async function checkSuitable(redis: Redis): Promise<void> {
  const info = await redis.info();
  if (/^cluster_enabled:1/m.test(info)) throw new InputError(NO_CLUSTER);
  const version = /^redis_version:(\S+)/m.exec(info)?.[1];
  if (version !== undefined && version.localeCompare(OLDEST_REDIS, "en", { numeric: true }) < 0)
    throw new InputError(`is Redis ${version}; the queue needs ${OLDEST_REDIS} or later`);
  await redis.set(`${PREFIX}:probe`, "", "PX", 1);
}

/**
 * Checks that the server answers and accepts writes. Later errors are retried, but an error at the
 * start is probably a configuration mistake.
 */
export async function reachServer(url: string): Promise<Server> {
  const server = serverAt(url);
  const probe = new Redis({
    ...server.options,
    lazyConnect: true,
    retryStrategy: () => null,
    connectTimeout: REACH_MS,
    commandTimeout: REACH_MS,
  });
  let connectionError: unknown;
  probe.on("error", (error) => (connectionError ??= error));
  try {
    await probe.connect();
    await checkSuitable(probe);
    if (connectionError !== undefined) throw connectionError;
    return server;
  } catch (error) {
    throw connectionFailure(server, connectionError ?? error);
  } finally {
    probe.disconnect();
  }
}

/** The options for BullMQ's own connections, which keep retrying while the server is unreachable. */
export function reconnectingOptions({
  options,
}: Server): Server["options"] & { retryStrategy: () => number; maxRetriesPerRequest: null } {
  return { ...options, retryStrategy: () => RETRY_MS, maxRetriesPerRequest: null };
}

/**
 * Opens a connection whose commands fail quickly if the server is unreachable. Use it for commands
 * that are repeated regularly.
 */
export function openConnection(server: Server): Redis {
  return new Redis({
    ...reconnectingOptions(server),
    maxRetriesPerRequest: 1,
    commandTimeout: 10_000,
  }).on("error", () => {});
}

/** Waits for `work`, but at most `limitMs`, because an unreachable server never answers. */
export async function waitAtMost(work: Promise<unknown>, limitMs = 1500): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([
    work.catch(() => {}),
    new Promise((resolve) => (timer = setTimeout(resolve, limitMs))),
  ]);
  clearTimeout(timer);
}
