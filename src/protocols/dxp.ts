// The DamExchange protocol (DXP), version 01. A message has fixed-width fields and ends with NUL.

import type { Colour } from "../rules/colour.js";
import type { Move } from "../rules/move.js";
import { quoted } from "../system/errors.js";
import { ProtocolError } from "./framing.js";

export const DXP_PORT = 27531;
export const DXP_VERSION = 1;

/** A value's index in its list is its DXP code. `ENDINGS` are game results for the sender. */
const ANSWERS = ["accepted", "wrong-version", "not-this-game", "no-games"] as const;
const ENDINGS = ["unknown", "loss", "draw", "win"] as const;
const TAKE_BACKS = ["done", "unsupported", "declined"] as const;

/** The time that each player gets. */
export type DxpClock =
  | {
      /** The standard allows only whole minutes, but several programs accept fractions. */
      readonly minutes: number;
      /** The number of moves to play in that time, or 0 for no limit. */
      readonly moves: number;
    }
  /** A Fischer clock, an extension from the engine GWD. Its request starts with F instead of R. */
  | { readonly seconds: number; readonly incrementSeconds: number };

export const MAX_FISCHER_SECONDS = 999_999;
export const MAX_FISCHER_INCREMENT = 99.999;

export type DxpMessage =
  | ({
      readonly type: "request";
      readonly version: number;
      readonly name: string;
      readonly followerColour: Colour;
      /** The starting position in the format of `board-text.ts`, or `null` for the standard one. */
      readonly board: string | null;
    } & DxpClock)
  | { readonly type: "answer"; readonly name: string; readonly answer: (typeof ANSWERS)[number] }
  | { readonly type: "move"; readonly seconds: number; readonly move: Move }
  | { readonly type: "end"; readonly ending: (typeof ENDINGS)[number]; readonly last: boolean }
  | { readonly type: "chat"; readonly text: string }
  | { readonly type: "take-back"; readonly moveNumber: number; readonly turn: Colour }
  | { readonly type: "take-back-answer"; readonly answer: (typeof TAKE_BACKS)[number] };

const NAME_WIDTH = 32;
const MAX_CHAT_LENGTH = 126;

function digits(value: number, width: number): string {
  return String(Math.min(Math.round(value), 10 ** width - 1)).padStart(width, "0");
}

function ascii(text: string, width: number): string {
  return text
    .replace(/[^ -~]/gu, "?")
    .trimStart()
    .slice(0, width);
}

function letterOf(colour: Colour): string {
  return colour === "white" ? "W" : "Z";
}

function colourOf(letter: string | undefined): Colour {
  return letter === "W" ? "white" : "black";
}

/** Rounds `minutes` down to a value that fits in the three characters of the DXP field. */
export function expressibleMinutes(minutes: number, fractional: boolean): number {
  const steps = !fractional || minutes >= 10 ? 1 : minutes >= 1 ? 10 : 100;
  return Math.min(Math.floor(minutes * steps + 1e-9) / steps, 999);
}

function minutesText(minutes: number): string {
  if (Number.isInteger(minutes)) return digits(minutes, 3);
  return minutes < 1 ? minutes.toFixed(2).slice(1) : minutes.toFixed(1);
}

function clockText(clock: DxpClock): string {
  if ("minutes" in clock) return `${minutesText(clock.minutes)}${digits(clock.moves, 3)}`;
  return `${digits(clock.seconds, 6)}${clock.incrementSeconds.toFixed(3).padStart(6, "0")}`;
}

/** Formats a message, without its terminating NUL. */
export function makeDxp(message: DxpMessage): string {
  switch (message.type) {
    case "request": {
      const { version, name, followerColour, board } = message;
      const fields = `${letterOf(followerColour)}${clockText(message)}`;
      const start = board === null ? "A" : `B${board}`;
      return `${"minutes" in message ? "R" : "F"}${digits(version, 2)}${ascii(name, NAME_WIDTH).padEnd(NAME_WIDTH)}${fields}${start}`;
    }
    case "answer":
      return `A${ascii(message.name, NAME_WIDTH).padEnd(NAME_WIDTH)}${ANSWERS.indexOf(message.answer)}`;
    case "move": {
      const { from, to, captures } = message.move;
      const fields = [from, to, captures.length, ...captures].map((value) => digits(value, 2));
      return `M${digits(message.seconds, 4)}${fields.join("")}`;
    }
    case "end":
      return `E${ENDINGS.indexOf(message.ending)}${Number(message.last)}`;
    case "chat":
      return `C${ascii(message.text, MAX_CHAT_LENGTH)}`;
    case "take-back":
      return `B${digits(message.moveNumber, 3)}${letterOf(message.turn)}`;
    case "take-back-answer":
      return `K${TAKE_BACKS.indexOf(message.answer)}`;
  }
}

type Fields = readonly (string | undefined)[];

function readMove([seconds, squares = ""]: Fields): DxpMessage | undefined {
  const [from = 0, to = 0, count, ...captures] = (squares.match(/../g) ?? []).map(Number);
  if (count !== captures.length) return undefined;
  return {
    type: "move",
    seconds: Number(seconds),
    move: { from, to, captures: captures.toSorted((a, b) => a - b) },
  };
}

/** Makes a parser for a game request. `clockOf` interprets the two numbers after the colour. */
function requestReader(
  clockOf: (first: number, second: number) => DxpClock,
): (fields: Fields) => DxpMessage | undefined {
  return ([version, name = "", colour, first, second, board]) => {
    if (Number.isNaN(Number(first) + Number(second))) return undefined;
    return {
      type: "request",
      version: Number(version),
      name: name.trim(),
      followerColour: colourOf(colour),
      ...clockOf(Number(first), Number(second)),
      board: board ?? null,
    };
  };
}

const FORMS: readonly (readonly [RegExp, (fields: Fields) => DxpMessage | undefined])[] = [
  [/^M(\d{4})((?:\d\d){3,23})$/, readMove],
  // The engine Horizon sends a 40-character name, and a position even after "A" (standard start).
  [
    /^R(\d\d)(.{32,84}?)([WZ])([\d.]{3})(\d{3})(?:A.*|B(.{51})\s*)$/s,
    requestReader((minutes, moves) => ({ minutes, moves })),
  ],
  [
    /^F(\d\d)(.{32})([WZ])(\d{6})([\d.]{6})(?:A.*|B(.{51})\s*)$/s,
    requestReader((seconds, incrementSeconds) => ({ seconds, incrementSeconds })),
  ],
  [
    /^A(.{32,125})([0-3])$/s,
    ([name = "", code]) => ({
      type: "answer",
      name: name.trim(),
      answer: ANSWERS[Number(code)] ?? "no-games",
    }),
  ],
  [
    /^E([0-3])([01])$/,
    ([code, stop]) => ({
      type: "end",
      ending: ENDINGS[Number(code)] ?? "unknown",
      last: stop === "1",
    }),
  ],
  [/^C(.*)$/s, ([text = ""]) => ({ type: "chat", text })],
  [
    /^B(\d{3})([WZ])$/,
    ([number, turn]) => ({ type: "take-back", moveNumber: Number(number), turn: colourOf(turn) }),
  ],
  [
    /^K([0-2])$/,
    ([code]) => ({ type: "take-back-answer", answer: TAKE_BACKS[Number(code)] ?? "declined" }),
  ],
];

export function parseDxp(text: string): DxpMessage {
  for (const [form, read] of FORMS) {
    const fields = form.exec(text)?.slice(1);
    const message = fields === undefined ? undefined : read(fields);
    if (message !== undefined) return message;
  }
  throw new ProtocolError(`${quoted(text)} is not a DXP message`);
}
