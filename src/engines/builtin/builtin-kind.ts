import * as z from "zod";
import { table } from "../../input/values.js";
import { FILE_KEYS } from "../file-keys.js";
import type { EngineKind } from "../kind.js";
import { isBuiltin, type BuiltinDefinition } from "../player.js";
import { BuiltinEngine } from "./builtin-engine.js";
import { tablebasePiecesOf } from "./kernel-options.js";

export const builtinKind: EngineKind<BuiltinDefinition> = {
  protocol: "builtin",
  keys: () => table({ protocol: z.literal("builtin"), ...FILE_KEYS.builtin() }),
  identityInput: (definition) => definition,
  tablebasePieces: ({ options }) => tablebasePiecesOf(options),

  async create(player, { resources, threaded, stopRequested, hangMs }) {
    if (!threaded) return new BuiltinEngine(player, resources, stopRequested, hangMs);
    const { ThreadedEngine } = await import("./threaded.js");
    return new ThreadedEngine(player, resources);
  },

  // Starting a kernel takes longer than a fast game, so reuse one. `newGame` clears its state.
  reuse: (engine, old, { kernel, weights, options }) =>
    engine instanceof BuiltinEngine &&
    isBuiltin(old) &&
    old.kernel === kernel &&
    old.weights === weights &&
    engine.configure(options),
};
