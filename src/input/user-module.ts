import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "../system/errors.js";
import { isFile, readBytes } from "../system/paths.js";

/** Matches the file extensions of JavaScript and TypeScript. */
export const MODULE_ENDING = /\.[cm]?[jt]s$/i;

export function isTypeScript(file: string): boolean {
  return /\.([cm]?ts|tsx)$/i.test(file);
}

/**
 * Loads tsx. esbuild is tested first, because if esbuild is broken, tsx reports an error in the
 * user's file instead.
 */
async function typeScriptLoader(): Promise<typeof import("tsx/esm/api")> {
  try {
    await (await import("esbuild")).transform("");
    return await import("tsx/esm/api");
  } catch (error) {
    const cause = messageOf(error).trim().split("\n")[0];
    throw new InputError(
      `TypeScript needs esbuild, which does not run here (${cause}); install damarena again, or use plain JavaScript`,
    );
  }
}

export async function importUserModule(file: string): Promise<Readonly<Record<string, unknown>>> {
  if (!isFile(file)) throw new InputError("no such file");
  // Check the size first, because Node would read a device or a huge file without any limit.
  readBytes(file);
  const { href } = pathToFileURL(file);
  const loaded = isTypeScript(file)
    ? await (await typeScriptLoader()).tsImport(href, import.meta.url)
    : await import(href);
  // Outside an ES module package, a TypeScript file's exports are nested inside `default`.
  return loaded.default?.["__esModule"] === true ? loaded.default : loaded;
}
