import { createServer } from "node:http";
import { isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { getConnInfo } from "@hono/node-server/conninfo";
import { Hono, type Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { LIMITS, megabytes } from "../input/limits.js";
import { NO_SUCH_ADDRESS } from "../lab/wording.js";
import { InputError, messageOf, RunError } from "../system/errors.js";
import { isLoopback, listenOn } from "../system/network.js";
import { archiveRoutes } from "./archive-routes.js";
import { TABLES_PATH } from "./engine-files.js";
import { explorerRoutes } from "./explorer-routes.js";
import { editionOf, fileRoutes } from "./file-routes.js";
import { sameSiteOnly } from "./guard.js";
import type { LabRoutes } from "./lab/routes.js";
import { sitePage } from "./page.js";
import { playFiles, type PlayFile, type PlayOptions } from "./play-files.js";
import { PRIVATE_ERROR } from "./public/fields.js";
import { RatingFits } from "./ratings/fits.js";
import { isStranger, limitedBody, UPLOAD_PATH } from "./requests.js";

export interface SiteOptions extends Omit<PlayOptions, "signal"> {
  readonly db: string;
  readonly host: string;
  /** Port 0 chooses a free port. */
  readonly port: number;
  /** The site's public URL, if it is behind a reverse proxy. */
  readonly origin?: string;
  /** A lab's API, which also checks the token of every request. Without it the site is read-only. */
  readonly lab?: LabRoutes;
}

export interface Site {
  readonly url: string;
  readonly routes: readonly { readonly method: string; readonly path: string }[];
  close(): Promise<void>;
}

const POLICY = {
  defaultSrc: ["'self'"],
  scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
  imgSrc: ["'self'", "data:"],
  frameAncestors: ["'none'"],
  baseUri: ["'none'"],
};

/** A proxy makes every client look local, so a request with a forwarding header does not count as local. */
function isFromThisMachine(context: Context): boolean {
  const { address = "" } = getConnInfo(context).remote;
  const forwarded = context.req.header("x-forwarded-for") ?? context.req.header("forwarded");
  return isLoopback(address.replace(/^::ffff:/, "")) && forwarded === undefined;
}

function application(
  { db, host, origin, lab, onWarning }: SiteOptions,
  fits: RatingFits,
  files: readonly PlayFile[],
  edition: string,
): Hono {
  const limit = limitedBody(
    LIMITS.bodyBytes,
    `a body is limited to ${megabytes(LIMITS.bodyBytes)}`,
  );
  const isUpload = ({ req }: Context): boolean =>
    lab !== undefined && req.path === `/api${UPLOAD_PATH}`;
  const app = new Hono();
  app
    .use(
      secureHeaders({
        contentSecurityPolicy: POLICY,
        // With the opener policy, which is set by default, this lets search threads share memory.
        crossOriginEmbedderPolicy: true,
        strictTransportSecurity: false,
      }),
    )
    .use(sameSiteOnly(host, origin))
    .use((context, next) => {
      context.set("trusted", lab === undefined && isFromThisMachine(context));
      return next();
    })
    .use((context, next) => (isUpload(context) ? next() : limit(context, next)))
    .get("/", (context) => context.html(sitePage(lab === undefined ? "archive" : "lab", edition)))
    // A request for a table may start a build, for which a lab holds back its timed games.
    .use(`/${TABLES_PATH}*`, (context, next) => {
      lab?.checkReader(context);
      return next();
    })
    .route("/", fileRoutes(files, edition))
    .route("/api", lab?.api ?? new Hono())
    .route("/api", archiveRoutes(db, fits))
    .route("/api", explorerRoutes(db))
    .notFound((context) => context.json({ error: NO_SUCH_ADDRESS }, 404))
    .onError((error, context) => {
      if (error instanceof HTTPException)
        return context.json({ error: error.message }, error.status);
      if (error instanceof InputError) return context.json({ error: error.message }, 400);
      onWarning(error instanceof RunError ? error.message : (error.stack ?? error.message));
      return context.json(
        { error: isStranger(context) ? `the server failed; ${PRIVATE_ERROR}` : messageOf(error) },
        500,
      );
    });
  return app;
}

export async function openSite(options: SiteOptions): Promise<Site> {
  const { host, onWarning } = options;
  const closing = new AbortController();
  const files = await playFiles({ ...options, signal: closing.signal });
  const fits = new RatingFits();
  const server = createServer();
  // Closing the server rejects the tasks of its threads. Those errors need no warning.
  const warn = (message: string): void => {
    if (server.listening) onWarning(message);
  };
  const app = application({ ...options, onWarning: warn }, fits, files, await editionOf(files));
  // This listener replaces the global `Request` class. The body limit middleware needs that
  // replacement to handle a body of unknown length.
  const listener = getRequestListener(app.fetch);
  server.on("request", (request, response) => void listener(request, response));
  const port = await listenOn(server, host, options.port);
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`,
    routes: app.routes,
    close: async () => {
      server.close();
      server.closeAllConnections();
      closing.abort();
      await fits.close();
    },
  };
}
