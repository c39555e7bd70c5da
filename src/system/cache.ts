import { resolve } from "node:path";
import envPaths from "env-paths";

/** The folder for endgame tables and engine builds. Everything in it can be recreated. */
export function cacheFolder(): string {
  return resolve(process.env["DAMARENA_CACHE"] || envPaths("damarena", { suffix: "" }).cache);
}
