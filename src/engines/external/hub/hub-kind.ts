import * as z from "zod";
import { oneOf, table, text, truth } from "../../../input/values.js";
import { FILE_KEYS } from "../../file-keys.js";
import { externalKind } from "../external-kind.js";

export const hubKind = externalKind({
  protocol: "hub",
  programKey: "command",
  hasPingAndStop: true,
  readsStandardInput: true,
  keys: () =>
    table({
      protocol: z.literal("hub"),
      ...FILE_KEYS.program(),
      command: text,
      ponder: truth.default(false),
      liveOptions: truth.default(false),
      setupErrors: oneOf("value", ["stop", "warn"]).default("stop"),
    }),
  fromFile: ({ ponder, liveOptions, setupErrors }, definition) => ({
    ...definition,
    ponder,
    liveOptions,
    setupErrors,
  }),
  toFile: ({ ponder, liveOptions, setupErrors }) => ({ ponder, liveOptions, setupErrors }),
  ponders: ({ ponder }) => ponder,
  warnsInPrepare: ({ setupErrors }) => setupErrors !== "stop",

  async adapter(definition, options) {
    const { HubEngine } = await import("./hub-engine.js");
    return new HubEngine(definition, options);
  },
});
