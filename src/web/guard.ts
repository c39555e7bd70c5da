// Guards against cross-site requests (CSRF), which other sites could send through a visitor's
// browser.

import { isIP } from "node:net";
import { hostname } from "node:os";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import { quoted } from "../system/errors.js";

function refuse(message: string): never {
  throw new HTTPException(403, { message });
}

/**
 * Guards against DNS rebinding. Another site can point its own name at this server, so only IP
 * addresses and this machine's names are accepted. `outside` is the origin at which a proxy offers
 * this server.
 */
export function sameSiteOnly(listeningOn: string, outside?: string): MiddlewareHandler {
  const own = ["localhost", listeningOn, hostname(), `${hostname()}.local`];
  const proxied = outside === undefined ? [] : [new URL(outside).hostname];
  const names = new Set([...own, ...proxied].map((name) => name.toLowerCase()));
  return async ({ req }, next) => {
    const host = req.header("host")?.toLowerCase() ?? "";
    const name = host.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
    if (isIP(name) === 0 && !names.has(name))
      refuse(`this server does not answer to the name ${quoted(name)}`);

    const origin = req.header("origin");
    const foreign =
      ["cross-site", "same-site"].includes(req.header("sec-fetch-site") ?? "") && req.path !== "/";
    if (foreign || (origin !== undefined && origin !== `http://${host}` && origin !== outside))
      refuse("requests from other sites are refused");
    await next();
  };
}
