// The server words its errors for the command line. A page names each setting as its form does.

import { flagName } from "../../input/flag.js";
import type { Request } from "./api.js";

/** The label of each setting's control, by the setting's key. */
export type Labels = Readonly<Record<string, string>>;

/** Matches the user's quoted text, which must stay as it is, a flag, or the key that begins a message. */
const NAMES = /"(?:[^"\\]|\\.)*"|(?<=^| )--[a-z-]+|^[a-zA-Z]+(?=:)/g;

export function withLabels<Asked extends Request>(request: Asked, labels: Labels): Asked {
  const byName = new Map(
    Object.entries(labels).flatMap(([key, label]) => [
      [key, label],
      [`--${flagName(key)}`, `“${label}”`],
    ]),
  );
  return { ...request, error: request.error?.replace(NAMES, (name) => byName.get(name) ?? name) };
}
