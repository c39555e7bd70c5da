// Access control for a lab. The client's address is not trusted, because a proxy makes every client
// look local.

import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { HTTPException } from "hono/http-exception";
import { matchedRoutes } from "hono/route";
import {
  memberWithCookie,
  memberWithToken,
  SIGN_IN_SECONDS,
  type Member,
} from "../../store/lab/tokens.js";
import type { Store } from "../../store/store.js";
import { PUBLIC_ROUTES } from "../public/lab.js";
import { clientAt } from "./client-address.js";
import { RateLimit } from "./rate-limit.js";

export interface AccessOptions {
  readonly public: boolean;
  /** The lab's public URL, if it is behind a reverse proxy. */
  readonly origin?: string;
}

function unauthorised(message: string): never {
  throw new HTTPException(401, { message });
}

function isMiddleware(method: string, path: string): boolean {
  return method === "ALL" && (path === "/*" || path === "/api/*");
}

export class Access {
  private readonly changes = new RateLimit("changes");
  private readonly wrongTokens = new RateLimit("wrong tokens");

  constructor(
    private readonly store: Store,
    private readonly options: AccessOptions,
  ) {}

  /**
   * Identifies the visitor. A wrong token is rejected even where none is needed. An expired cookie
   * is ignored.
   */
  visitor(context: Context): Member | undefined {
    const header = context.req.header("authorization");
    if (header === undefined) {
      const cookie = this.cookieOf(context);
      return cookie === undefined ? undefined : memberWithCookie(this.store, cookie);
    }
    const member = memberWithToken(this.store, /^Bearer +(\S+)$/i.exec(header)?.[1] ?? "");
    if (member !== undefined) return member;
    this.wrongTokens.admit(this.addressOf(context));
    return unauthorised("the token is wrong, or has been revoked");
  }

  member(context: Context): Member {
    return this.visitor(context) ?? unauthorised("this needs a token");
  }

  /** Authenticates and rate-limits a request that changes the lab. */
  author(context: Context): Member {
    const member = this.member(context);
    this.changes.admit(String(member.id));
    return member;
  }

  /** The middleware that runs before every route except the one that identifies the visitor. */
  readonly guard: MiddlewareHandler = (context, next) => {
    const isPublic =
      this.options.public &&
      matchedRoutes(context).every(
        ({ method, path }) => isMiddleware(method, path) || PUBLIC_ROUTES.has(`${method} ${path}`),
      );
    const member = isPublic ? this.visitor(context) : this.member(context);
    context.set("trusted", member !== undefined);
    return next();
  };

  cookieOf(context: Context): string | undefined {
    return getCookie(context, this.cookieName(context));
  }

  setCookie(context: Context, cookie: string): void {
    setCookie(context, this.cookieName(context), cookie, {
      httpOnly: true,
      sameSite: "Strict",
      secure: context.req.header("origin")?.startsWith("https:") ?? false,
      maxAge: SIGN_IN_SECONDS,
    });
  }

  deleteCookie(context: Context): void {
    deleteCookie(context, this.cookieName(context));
  }

  /** The cookie's name includes the port, because browsers share cookies between ports, and a host may run two labs. */
  private cookieName(context: Context): string {
    return `damarena-lab${new URL(context.req.url).port}`;
  }

  /**
   * Returns the client's address. A proxy adds that address to the end of X-Forwarded-For. If the
   * last entry is invalid, the proxy's own address is used.
   */
  private addressOf(context: Context): string {
    const forwarded = context.req.header("x-forwarded-for")?.split(",").at(-1) ?? "";
    const client = this.options.origin === undefined ? undefined : clientAt(forwarded);
    return client ?? clientAt(getConnInfo(context).remote.address ?? "") ?? "";
  }
}
