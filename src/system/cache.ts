import { resolve } from "node:path";
import envPaths from "env-paths";

/** Where endgame tables and built engines are kept. All of it can be made again. */
export function cacheFolder(): string {
  return resolve(process.env["DAMARENA_CACHE"] || envPaths("damarena", { suffix: "" }).cache);
}
