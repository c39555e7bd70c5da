import * as z from "zod";
import { SMALL_TABLEBASE_PIECES } from "../../../endgame/material.js";
import { unknownName } from "../../../input/suggestions.js";
import { listOf, realNumber, table, text, truth, wholeNumber } from "../../../input/values.js";
import { DXP_PORT } from "../../../protocols/dxp.js";
import { InputError } from "../../../system/errors.js";
import { LOOPBACK } from "../../../system/network.js";
import { FILE_KEYS } from "../../file-keys.js";
import {
  filled,
  placeholdersIn,
  type DxpSettings,
  type ExternalDefinition,
} from "../definition.js";
import { externalKind } from "../external-kind.js";
import { identityInputOf } from "../identity-input.js";
import { dxpTimeControl } from "./time-control.js";

const PONDERING = /^[ \t]*ponder[ \t=:"]+(true|on|yes|1)\b/im;

function dxpOf({ dxp }: ExternalDefinition): DxpSettings {
  if (dxp === null) throw new Error("a DXP engine's definition has no DXP settings");
  return dxp;
}

export const dxpKind = externalKind({
  protocol: "dxp",
  programKey: "command",
  keepsBoard: true,
  defaultVariants: ["international"],
  placeholders: ["port"],
  keys: () =>
    table({
      protocol: z.literal("dxp"),
      ...FILE_KEYS.program(),
      command: text.optional(),
      listen: truth.default(false),
      host: text.default(LOOPBACK),
      port: wholeNumber(1, 65_535).optional(),
      fractionalMinutes: truth.default(false),
      fischer: truth.optional(),
      minutes: realNumber(0, 999).optional(),
      chat: listOf(text).default([]),
      consoleInput: truth.default(false),
    }),

  // DXP has no message to set an option or a port, so each must be passed through a `{name}`
  // placeholder in the engine's arguments or settings files.
  fromFile(file, definition) {
    const places = placeholdersIn(definition);
    const unplaced = Object.keys(definition.options).find((name) => !places.has(name));
    if (unplaced !== undefined) {
      throw new InputError(
        `${unknownName("option", unplaced, [...places])}; DXP passes one only as {${unplaced}} in args or settings`,
      );
    }
    const { listen, host, fractionalMinutes, fischer, minutes = null, chat, consoleInput } = file;
    const port = file.port ?? (places.has("port") ? null : DXP_PORT);
    const dxp = { listen, host, port, fractionalMinutes, fischer, minutes, chat, consoleInput };
    return { ...definition, dxp };
  },
  toFile: dxpOf,

  identityInput(definition) {
    const { host, port, fischer, minutes, chat } = dxpOf(definition);
    // An engine that damarena does not start is identified by its network address.
    const isRemote = definition.command === null && definition.source === undefined;
    return {
      ...identityInputOf(definition),
      told: [minutes, ...chat],
      ...(fischer === true && { fischer }),
      ...(isRemote && { command: `${host}:${port}` }),
    };
  },

  cautions(definition, { limit, maxMoves }) {
    const dxp = dxpOf(definition);
    const { moves, rounding } = dxpTimeControl(limit, dxp);
    if (moves > 0 && maxMoves > moves)
      throw new InputError(`a DXP engine stops after the first period; add --max-moves ${moves}`);
    return rounding === undefined ? [] : [rounding];
  },

  fixedPort(definition) {
    const { host, port } = dxpOf(definition);
    return port === null ? undefined : `${host}:${port}`;
  },

  // DXP has no command for pondering, but the engine's settings files may enable it.
  ponders: ({ settings, options }) =>
    Object.values(settings).some((file) => PONDERING.test(filled(file, options))),

  // A DXP engine may claim a draw, which the referee checks against the tablebase.
  tablebasePieces: () => SMALL_TABLEBASE_PIECES,

  shortClock(definition) {
    const { fractionalMinutes, fischer = false } = dxpOf(definition);
    return {
      timeControl: { baseMs: fractionalMinutes || fischer ? 3000 : 60_000, incrementMs: 0 },
    };
  },

  async adapter(definition, options) {
    const { DxpEngine } = await import("./dxp-engine.js");
    return new DxpEngine(definition, dxpOf(definition), options);
  },
});
