import { pathToFileURL } from "node:url";
import { InputError } from "./errors.js";
import { isFile } from "./paths.js";

/** JavaScript or TypeScript, by its ending. */
export const MODULE_ENDING = /\.[cm]?[jt]s$/i;

/** The exports of a user's own JavaScript or TypeScript file. */
export async function importUserModule(file: string): Promise<Readonly<Record<string, unknown>>> {
  if (!isFile(file)) throw new InputError("no such file");
  const { href } = pathToFileURL(file);
  const loaded = /ts$/i.test(file)
    ? await (await import("tsx/esm/api")).tsImport(href, import.meta.url)
    : await import(href);
  // Outside an ES package, the exports of a TypeScript file arrive wrapped once more.
  return loaded.default?.["__esModule"] === true ? loaded.default : loaded;
}
