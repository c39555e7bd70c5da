// The contents of the form for a new test, and its conversion to and from a run file.

import { parse, stringify } from "smol-toml";
import { whole } from "../../../results/wording/numbers.js";
import { sprtLength } from "../../../stats/sprt.js";

/** The form's label for each key of a run file that it can edit. */
type Labels = Readonly<Record<string, string>>;

export const LIMIT_LABELS: Labels = {
  tc: "Clock",
  nodes: "Nodes",
  depth: "Depth",
  movetime: "Seconds a move",
};
export const LENGTH_LABELS: Labels = { sprt: "SPRT bounds", games: "Games" };

/** A stage gets these values when its limit or length changes to another kind. */
export const USUAL_VALUES: Readonly<Record<string, string>> = {
  tc: "2+0.02",
  nodes: "10000",
  depth: "8",
  movetime: "0.1",
  sprt: "0,5",
  games: "2000",
};

export interface DraftStage {
  readonly limitKey: string;
  readonly limit: string;
  readonly lengthKey: string;
  readonly length: string;
  /** It has no effect unless the length is an SPRT. */
  readonly screen?: true;
}

export interface DraftEngine {
  readonly engine: string;
  readonly branch: string;
  readonly options: string;
}

export interface Draft {
  readonly name: string;
  readonly book: string;
  readonly engines: readonly DraftEngine[];
  readonly stages: readonly DraftStage[];
}

function sprtStage(limitKey: string, limit: string, length: string): DraftStage {
  return { limitKey, limit, lengthKey: "sprt", length };
}

const [SHORT, LONG] = [sprtStage("tc", "2+0.02", "0,5"), sprtStage("tc", "10+0.1", "0,3")];

export const PRESETS: readonly (readonly [string, readonly DraftStage[]])[] = [
  ["A gain: short, then long", [SHORT, LONG]],
  ["A gain: short only", [SHORT]],
  ["A gain: long only", [LONG]],
  ["No harm, for a simplification", [sprtStage("tc", "2+0.02", "-5,0")]],
  ["A large gain, by nodes", [sprtStage("nodes", "10000", "0,20")]],
  ["Measure the Elo", [{ ...LONG, lengthKey: "games", length: "2000" }]],
];

/** Returns git's notation for the common ancestor of two branches. */
export function ancestorOf(base: string, patch: string): string {
  return `${base}...${patch}`;
}

/**
 * Replaces the engine at index `seat`. If the first engine's branch changes from `old` to `new`,
 * another engine's branch `main...old` becomes `main...new`.
 */
export function withEngine(
  engines: readonly DraftEngine[],
  seat: number,
  changed: DraftEngine,
): DraftEngine[] {
  const ending = ancestorOf("", engines[0]?.branch ?? "");
  return engines.map((engine, index) => {
    if (index === seat) return changed;
    if (seat > 0 || !engine.branch.endsWith(ending)) return engine;
    return {
      ...engine,
      branch: ancestorOf(engine.branch.slice(0, -ending.length), changed.branch),
    };
  });
}

function specOf({ engine, branch, options }: DraftEngine): string {
  const changes = [branch.trim() && `commit=${branch.trim()}`, options.trim()]
    .filter(Boolean)
    .join();
  return changes === "" ? engine : `${engine}:${changes}`;
}

function valueOf(text: string): string | number {
  return /^\d+(\.\d+)?$/.test(text.trim()) ? Number(text) : text.trim();
}

export function fileOf({ name, book, engines, stages }: Draft): string {
  return stringify({
    ...(name.trim() !== "" && { name: name.trim() }),
    engines: engines.map(specOf),
    ...(book !== "default" && { book }),
    stage: stages.map(({ limitKey, limit, lengthKey, length, screen }) => ({
      [limitKey]: valueOf(limit),
      [lengthKey]: valueOf(length),
      ...(lengthKey === "sprt" && screen && { screen }),
    })),
  });
}

function engineOf(spec: string): DraftEngine {
  const [, engine = "", changes = ""] = /^([^:]*):?(.*)$/s.exec(spec) ?? [];
  const parts = changes.split(",").map((part) => part.trim());
  const commit = parts.find((part) => part.startsWith("commit="));
  const options = parts.filter((part) => part !== commit).join();
  return { engine, branch: commit?.slice("commit=".length) ?? "", options };
}

function isPlain(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}

function stageOf({ screen = false, ...table }: Record<string, unknown>): DraftStage | undefined {
  const entries = Object.entries(table);
  const among = (labels: Labels): [string, unknown] =>
    entries.find(([key]) => Object.hasOwn(labels, key)) ?? ["", undefined];
  const [[limitKey, limit], [lengthKey, length]] = [among(LIMIT_LABELS), among(LENGTH_LABELS)];
  if (entries.length !== 2 || !isPlain(limit) || !isPlain(length)) return undefined;
  const stage = { limitKey, limit: String(limit), lengthKey, length: String(length) };
  if (screen === false) return stage;
  return screen === true && lengthKey === "sprt" ? { ...stage, screen } : undefined;
}

/** Parses a run file into form fields. Returns `undefined` if the form cannot express the file. */
export function draftOf(file: string): Draft | undefined {
  const {
    name = "",
    book = "default",
    kind = "match",
    engines,
    stage = [{}],
    ...shared
  } = parse(file);
  if (kind !== "match" || !isPlain(name) || !isPlain(book)) return undefined;
  if (!Array.isArray(engines) || !Array.isArray(stage)) return undefined;
  const stages = stage.flatMap((own) => stageOf(Object.assign({}, shared, own)) ?? []);
  if (stages.length === 0 || stages.length < stage.length) return undefined;
  return {
    name: String(name),
    book: String(book),
    engines: engines.map(String).map(engineOf),
    stages,
  };
}

/** Describes roughly how many games a stage will take. Returns an empty string for incomplete input. */
export function estimateOf({ lengthKey, length }: DraftStage): string {
  if (lengthKey !== "sprt") return Number(length) > 0 ? `${whole(Number(length))} games.` : "";
  const [elo0 = Number.NaN, elo1 = Number.NaN] = length.split(",").map(Number.parseFloat);
  if (!(elo0 < elo1)) return "";
  const { atBound, midway } = sprtLength({ elo0, elo1 });
  const about = (games: number): string => whole(Number(games.toPrecision(2)));
  return `About ${about(atBound)} games if the lead is ${elo0} or ${elo1}, and ${about(midway)} if it lies midway. A larger gain or loss takes fewer.`;
}
