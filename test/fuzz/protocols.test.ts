// Nearly right messages, which reach the fields that random text never does.

import { expect, test } from "vitest";
import {
  parseInfo,
  parseLevel,
  parseParameter,
} from "../../src/engines/external/hub/conversions.js";
import { makeBoardText, parseBoardText } from "../../src/protocols/board-text.js";
import { makeDxp, parseDxp } from "../../src/protocols/dxp.js";
import { ProtocolError } from "../../src/protocols/framing.js";
import { makeHubMove, parseHubLine, parseHubMove } from "../../src/protocols/hub.js";
import { fuzz, Mutator, readOrRefused } from "./fuzzer.js";

const BOARD = `W${"b".repeat(18)}B${"e".repeat(12)}W${"w".repeat(18)}`;

function numbersIn(value) {
  if (typeof value === "number") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(numbersIn) : [];
}

function checkBoard(text, black) {
  const position = readOrRefused(() => parseBoardText(text, black, "international"), ProtocolError);
  if (position === undefined) return;
  expect(makeBoardText(position, black)).toBe(text);
}

test("any Hub line gives finite figures, and a limit that a search can keep", () => {
  const lines = [
    'info depth=12 score=-1.25 nodes=120000 pv="32-28 19-23 28x19x23"',
    "level depth=8 nodes=1000 move-time=0.5",
    "level moves=40 time=60 inc=0.5",
    "param name=tt-size value=24 type=int min=16 max=30",
    'param name=variant value=normal type=enum values="normal bt"',
    "done move=47x36x14x29x31x42 ponder=19-23",
    `pos pos=${BOARD}`,
  ];
  const mutator = new Mutator(lines, ["=", '"', " ", "a", "a=", "x1", "-", "e", "w", "B"]);
  const accepted = fuzz(mutator, { mutants: 3000, swollen: 5 }, (text) => {
    const line = parseHubLine(text);
    const level = parseLevel(line);
    const figures = numbersIn([parseInfo(line), level, parseParameter(line)]);
    const counts = [level.depth, level.nodes, level.clock?.movesToGo];
    expect([
      ...figures.filter((figure) => !Number.isFinite(figure)),
      ...numbersIn(level).filter((figure) => figure < 0),
      ...numbersIn(counts).filter((count) => !Number.isInteger(count) || count < 1),
    ]).toEqual([]);

    const move = parseHubMove(line.args.get("move") ?? "");
    expect(move && parseHubMove(makeHubMove(move))).toEqual(move);
    checkBoard(line.args.get("pos") ?? "", "b");
    return figures.length > 0;
  });
  expect(accepted).toBeGreaterThan(0.2);
});

test("any DXP message is refused, or can be written and read again", () => {
  const name = "Moby Dam".padEnd(32);
  const messages = [
    `R01${name}Z001075A`,
    `R01${name}W.05000B${BOARD.replaceAll("b", "z").replace("B", "Z")}`,
    `A${name}0`,
    "M0012322800",
    "M000247360414293142",
    "E21",
    "Chello",
    "B012Z",
    "K1",
  ];
  const mutator = new Mutator(messages, "RAMECBKWZze.09".split(""));
  const accepted = fuzz(mutator, { mutants: 4000, swollen: 5 }, (text) => {
    const message = readOrRefused(() => parseDxp(text), ProtocolError);
    if (message === undefined) return false;
    expect(numbersIn(message).filter((figure) => !(figure >= 0 && figure < 10_000))).toEqual([]);
    expect(numbersIn(parseDxp(makeDxp(message)))).toEqual(numbersIn(message));
    checkBoard(message.board ?? "", "z");
    return true;
  });
  expect(accepted).toBeGreaterThan(0.05);
});

test("any request for a Fischer clock is refused, or gives the times that stand in its columns", () => {
  const start = `F01${"GWD".padEnd(32)}`;
  const requests = [
    `${start}Z00006000.500A`,
    `${start}W00720030.000B${BOARD.replaceAll("b", "z").replace("B", "Z")}`,
  ];
  const mutator = new Mutator(requests, "ABWZze.09".split(""));
  const accepted = fuzz(mutator, { mutants: 3000, swollen: 5 }, (text) => {
    const message = readOrRefused(() => parseDxp(text), ProtocolError);
    if (message === undefined || !text.startsWith("F")) return false;
    const times = [message.seconds, message.incrementSeconds];
    expect(times).toEqual([Number(text.slice(36, 42)), Number(text.slice(42, 48))]);
    expect(times.filter((time) => !(time >= 0 && time < 1e6))).toEqual([]);
    checkBoard(message.board ?? "", "z");
    return true;
  });
  expect(accepted).toBeGreaterThan(0.05);
});
