import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  makeLevel,
  parseInfo,
  parseLevel,
  parseParameter,
} from "../../src/engines/external/hub/conversions.js";
import { makeFen, parseFen } from "../../src/index.js";
import { makeBoardText, parseBoardText } from "../../src/protocols/board-text.js";
import { expressibleMinutes, makeDxp, parseDxp } from "../../src/protocols/dxp.js";
import { Framer, ProtocolError } from "../../src/protocols/framing.js";
import { makeHubLine, makeHubMove, parseHubLine, parseHubMove } from "../../src/protocols/hub.js";
import { states } from "../support/arbitrary.js";
import { casesOf, sharedFile } from "../support/data.js";
import { fenOf } from "../support/reference-rules.js";

function transcript(context, name) {
  const lines = readFileSync(
    sharedFile(context, `reference/transcripts/${name}.txt`),
    "utf8",
  ).split("\n");
  return lines.filter((line) => /^[<>] ./.test(line)).map((line) => line.slice(2));
}

test.for(["dxp-scan", "dxp-mobydam"])(
  "every message of %s is read, and written back the same",
  (name, context) => {
    const texts = transcript(context, name);
    // The one difference is that we write captured squares in ascending order.
    const sorted = texts.map((text) => text.replace("0432222333", "0422233233"));
    expect(texts.map((text) => makeDxp(parseDxp(text)))).toEqual(sorted);
    expect(texts.length).toBeGreaterThan(30);
  },
);

test("every line of Scan's Hub conversation is read", (context) => {
  const texts = transcript(context, "hub-scan");
  const lines = texts.map(parseHubLine);
  const rewritten = lines.map(({ command, args }) =>
    makeHubLine(command, Object.fromEntries(args)).replaceAll('=""', ""),
  );
  expect(rewritten).toEqual(texts);

  const of = (command) => lines.filter((line) => line.command === command);
  const moves = of("info").flatMap(({ args }) => args.get("pv").split(" "));
  expect(moves.map((text) => makeHubMove(parseHubMove(text)))).toEqual(moves);
  expect(of("info").map(parseInfo)).toContainEqual({ score: 9997, depth: 2, nodes: 9 });
  expect(of("param").map(parseParameter)).toContainEqual({
    name: "tt-size",
    type: "integer",
    default: 24,
    min: 16,
    max: 30,
  });
});

test.for(casesOf("dxp-write"))(
  "$id",
  ({ input: { name, followerColour, minutes, moves }, expect: { message } }) => {
    expect(
      makeDxp({ type: "request", version: 1, name, followerColour, minutes, moves, board: null }),
    ).toBe(message);
  },
);

test("minutes are rounded down to what three characters hold", () => {
  expect(
    [0.05, 0.059, 1.55, 12.5, 5000].map((minutes) => expressibleMinutes(minutes, true)),
  ).toEqual([0.05, 0.05, 1.5, 12, 999]);
  expect([0.9, 1.55].map((minutes) => expressibleMinutes(minutes, false))).toEqual([0, 1]);
});

test.for([
  [{ remainingMs: 10_000, incrementMs: 100 }, "level time=9.9 inc=0.1"],
  [{ remainingMs: 40, incrementMs: 100 }, "level time=0 inc=0.04"],
  [{ remainingMs: 1500, incrementMs: 0, movesToGo: 7 }, "level moves=7 time=1.5"],
])("a Hub engine is never told of more time than %j holds", ([clock, line]) => {
  expect(makeLevel({ clock })).toBe(line);
  expect(parseLevel(parseHubLine(line)).clock.remainingMs).toBeCloseTo(clock.remainingMs);
});

test("text cannot break out of a line or a message", () => {
  expect(makeHubLine("id", { name: 'a" b=c\nquit' })).toBe(`id name="a' b=c quit"`);
  expect(makeDxp({ type: "chat", text: "a\0E01é" })).toBe("Ca?E01?");
});

test("a position survives the 51 letters", () => {
  const survives = (state, black) => {
    expect(
      makeFen(parseBoardText(makeBoardText(parseFen(fenOf(state)), black), black, "international")),
    ).toBe(fenOf(state));
  };
  fc.assert(fc.property(states("international"), fc.constantFrom("b", "z"), survives), {
    seed: 14,
  });
  expect(makeBoardText(parseFen("W:WK4:B5,18,24,37,38,41"), "b")).toBe(
    "WeeeWbeeeeeeeeeeeebeeeeebeeeeeeeeeeeebbeebeeeeeeeee",
  );
});

test("messages are the same however the stream is cut", () => {
  const same = (pieces) => {
    const [framer, messages] = [new Framer("\n"), []];
    for (const piece of pieces) framer.take(piece, (message) => messages.push(message));
    expect(messages).toEqual(pieces.join("").split("\n").slice(0, -1));
  };
  fc.assert(fc.property(fc.array(fc.string({ unit: fc.constantFrom("a", "b", "\n") })), same), {
    seed: 15,
  });
});

test("any text is read, or refused as a breach of the protocol", () => {
  const piece = fc.oneof(
    fc.constantFrom(
      "M",
      "R01",
      "A",
      "E",
      "K",
      "B",
      "W",
      "Z",
      "00",
      "28",
      "x",
      "-",
      "=",
      '"',
      " ",
      "score",
      "1e999",
      "time",
    ),
    fc.string({ unit: "binary", maxLength: 32 }),
  );
  const copes = (pieces) => {
    const text = pieces.join("");
    const line = parseHubLine(text);
    const figures = [
      parseInfo(line),
      parseLevel(line),
      parseParameter(line),
      parseHubMove(text) ?? {},
    ].flatMap(Object.values);
    expect(figures.filter((value) => typeof value === "number" && !Number.isFinite(value))).toEqual(
      [],
    );
    for (const parse of [() => parseDxp(text), () => parseBoardText(text, "b", "international")]) {
      try {
        parse();
      } catch (error) {
        if (!(error instanceof ProtocolError)) throw error;
      }
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 30 }), copes), { seed: 16, numRuns: 5000 });
});
