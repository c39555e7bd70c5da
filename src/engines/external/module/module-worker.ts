// The process that runs a module engine, so that an exception or a hang cannot stop the run.

import { importUserModule } from "../../../input/user-module.js";
import type { Engine } from "../../engine.js";
import type { OptionDeclaration, OptionValues } from "../../options.js";
import { errorReply, GameReceiver, playRequest, type Reply, type Request } from "../../remote.js";

function isEngine(value: unknown): value is Engine {
  return (
    typeof value === "object" &&
    value !== null &&
    "think" in value &&
    typeof value.think === "function"
  );
}

function changesDefaults(declared: unknown, options: OptionValues): boolean {
  return (
    Array.isArray(declared) &&
    declared.some((option: OptionDeclaration) => options[option.name] !== option.default)
  );
}

async function engineOf(
  module: Readonly<Record<string, unknown>>,
  options: OptionValues,
): Promise<Engine> {
  const exported = module["default"] ?? module;
  if (typeof exported !== "function" && changesDefaults(module["options"], options))
    throw new Error("to be given options, its default export must be a function or a class");
  const isClass = typeof exported === "function" && isEngine(exported.prototype);
  const engine: unknown =
    typeof exported === "function"
      ? await (isClass
          ? Reflect.construct(exported, [options])
          : Reflect.apply(exported, undefined, [options]))
      : exported;
  if (isEngine(engine)) return engine;
  throw new Error(
    "its default export must be an object with a think method, or a function or class that makes one",
  );
}

async function answer(work: () => Promise<Reply>): Promise<void> {
  try {
    process.send?.(await work());
  } catch (error) {
    console.error(error instanceof Error ? error.stack?.split("\n").slice(0, 3).join("\n") : error);
    process.send?.(errorReply(error));
  }
}

const loading = importUserModule(process.argv[2] ?? "");
const games = new GameReceiver();
let engine: Engine | undefined;

async function handleRequest(request: Request): Promise<Reply> {
  if (request.kind === "configure") engine = await engineOf(await loading, request.options);
  else if (engine !== undefined && request.kind !== "analyse")
    return playRequest(engine, games, request);
  return { kind: "ready" };
}

process.on("message", (request: Request) => void answer(() => handleRequest(request)));
process.stdin
  .resume()
  .on("end", () => void Promise.resolve(engine?.close?.()).finally(() => process.exit()));
await answer(async () => ({ kind: "declared", options: (await loading)["options"] ?? [] }));
