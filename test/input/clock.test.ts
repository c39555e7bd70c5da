import { expect, test } from "vitest";
import { LIMIT_SETTINGS, makeTimeControl } from "../../src/engines/limit.js";
import { read } from "../../src/input/values.js";
import { stageEngine } from "../../src/jobs/stage-inputs.js";
import { settingsOfStage } from "../../src/run/stages/written-settings.js";

const clock = (text) => read(LIMIT_SETTINGS.tc, text);

test.for([
  ["40/1:30+1", "write 40/90+1 for that, or 40/1+0:30+1 for two periods"],
  ["40/1:5", "write 40/65 for that, or 40/1+0:5 for two periods"],
  ["40/120:30.5", "write 40/7230.5 for that, or 40/120+0:30.5 for two periods"],
  ["40/2:00", /write 40\/120 for that$/],
  ["40/0:30", /write 40\/30 for that$/],
  ["1:30+1", /write 90\+1 for that$/],
])("the clock %s could be in minutes, and is refused with its spellings", ([text, advice]) => {
  expect(() => clock(text)).toThrow(advice);
});

test.for(["75/1200:60+1", "75/1200:30+1", "40/1+0:30+1", "40/10+1:30", "40/60:20/30"])(
  "the clock %s has two periods, and is written as it is read",
  (text) => {
    expect(clock(text).next).toBeDefined();
    expect(makeTimeControl(clock(text))).toBe(text);
  },
);

test("a stored stage keeps the two periods that it was planned with", () => {
  expect(settingsOfStage({ engines: [], choices: { tc: "40/1:30+1" } }).tc).toEqual({
    moves: 40,
    baseMs: 1000,
    incrementMs: 0,
    next: { baseMs: 30_000, incrementMs: 1000 },
  });
});

test("an engine of a stored stage keeps the two periods of its own clock", async () => {
  const engine = { name: "classic", spec: "classic:tc=40/1:30" };
  const { player } = await stageEngine({}, { stages: [] }, engine);
  expect(player.definition.limit.timeControl).toMatchObject({
    baseMs: 1000,
    next: { baseMs: 30_000 },
  });
});
