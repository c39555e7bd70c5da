import * as z from "zod";
import { table, text } from "../../../input/values.js";
import { FILE_KEYS } from "../../file-keys.js";
import { externalKind } from "../external-kind.js";

export const moduleKind = externalKind({
  protocol: "module",
  programKey: "module",
  isTriedByList: true,
  keys: () => table({ protocol: z.literal("module"), ...FILE_KEYS.external(), module: text }),

  async adapter(definition, options) {
    const { ModuleEngine } = await import("./module-engine.js");
    return new ModuleEngine(definition, options);
  },
});
