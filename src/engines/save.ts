// Saving an engine with everything that decides its play: `NAME.toml`, and its files in `NAME/`.

import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { stringify } from "smol-toml";
import { causeOf, InputError, quoted, RunError } from "../input/errors.js";
import { ENGINE_FOLDER, engineNames } from "./engine-file.js";
import { settingsOf } from "./limit.js";
import type { ResolvedEngine } from "./resolve.js";

/** Where an engine of this name is to be saved. No engine is ever replaced. */
export function placeFor(name: string): string {
  const isPath = /\.toml$/i.test(name);
  if (!isPath && !/^[\p{L}\d][\p{L}\d._+-]*$/u.test(name)) {
    throw new InputError(`${quoted(name)} cannot name an engine; use letters, digits and . _ + -`);
  }
  const path = isPath ? name : join(ENGINE_FOLDER, `${name}.toml`);
  if (!isPath && engineNames().includes(name)) {
    throw new InputError(`there is already an engine ${quoted(name)}; choose another name`);
  }
  const taken = [path, path.replace(/\.toml$/i, "")].find((entry) => existsSync(entry));
  if (taken !== undefined) throw new InputError(`${taken} exists; choose another name`);
  return path;
}

/** The definition is written last, so an engine that can be found is complete. */
export function freeze({ player, assets }: ResolvedEngine, path: string, about: string): void {
  const name = basename(path).replace(/\.toml$/i, "");
  const folder = join(dirname(path), name);
  const { kernel, options, limit } = player.definition;
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "kernel.wasm"), assets.get(kernel) ?? "", { flush: true });
    const settings = {
      name,
      about,
      kernel: `${name}/kernel.wasm`,
      ...settingsOf(limit ?? {}),
      options,
    };
    writeFileSync(path, stringify(settings), { flush: true });
  } catch (error) {
    for (const part of [path, folder]) rmSync(part, { recursive: true, force: true });
    throw new RunError(`${path}: not written: ${causeOf(error)}`);
  }
}
