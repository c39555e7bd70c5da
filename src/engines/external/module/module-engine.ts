// Runs a JavaScript or TypeScript file that exports an `Engine`, in a separate process.

import * as z from "zod";
import { expected, read } from "../../../input/values.js";
import type { Game } from "../../../rules/game.js";
import { at, quoted } from "../../../system/errors.js";
import { packageFile } from "../../../system/package.js";
import type { Choice, GameSetup, MoveLimit } from "../../engine.js";
import { EngineFault } from "../../fault.js";
import {
  checkOptions,
  defaultsOf,
  type OptionDeclaration,
  type OptionValues,
} from "../../options.js";
import { GameSender, type Reply, type Request } from "../../remote.js";
import type { ExternalEngine } from "../external-engine.js";
import { ProcessEngine } from "../process-engine.js";

const figure = z.number().optional().catch(undefined);

const CHOICE = z.object({
  move: z.object({ from: z.number(), to: z.number(), captures: z.array(z.number()) }),
  score: figure,
  depth: figure,
  nodes: figure,
});

const NAMED = { name: z.string(), about: z.string().optional() };

const DECLARATIONS = z.array(
  z.union(
    [
      z.object({
        ...NAMED,
        type: z.enum(["integer", "real"]),
        default: z.number(),
        min: z.number(),
        max: z.number(),
      }),
      z.object({ ...NAMED, type: z.literal("boolean"), default: z.boolean() }),
      z.object({
        ...NAMED,
        type: z.literal("choice"),
        default: z.string(),
        choices: z.array(z.string()),
      }),
      z.object({ ...NAMED, type: z.literal("text"), default: z.string() }),
    ],
    expected("a name, a type, a default, and a range or choices"),
  ),
  expected("a list"),
);

function orThrown(reply: Reply): Reply {
  if (reply.kind === "error")
    throw new EngineFault("crash", `it threw ${JSON.stringify(reply.message.slice(0, 300))}`);
  return reply;
}

export class ModuleEngine extends ProcessEngine<Reply> implements ExternalEngine {
  declared: readonly OptionDeclaration[] = [];
  private options: OptionValues = {};
  private readonly games = new GameSender();

  async handshake(): Promise<void> {
    const { command, cwd, options } = this.definition;
    const args = [packageFile("dist/engines/external/module/module-worker.js"), command ?? ""];
    const program = await this.launch({
      command: process.execPath,
      args,
      cwd,
      settings: {},
      values: {},
      channel: true,
    });
    program.child.stdout?.resume();
    program.child.on("message", (reply: Reply | null) => {
      this.startOptions.log?.("<", JSON.stringify(reply));
      if (reply !== null) this.mailbox.put(reply);
    });

    const declared = await this.mailbox.until(
      "end to its loading",
      this.startOptions.startupMs,
      (reply) =>
        orThrown(reply).kind === "declared" && "options" in reply ? reply.options : undefined,
    );
    this.declared = at('its export "options"', () => read(DECLARATIONS, declared));
    this.options = {
      ...defaultsOf(this.declared),
      ...at("options", () => checkOptions(this.declared, options)),
    };
  }

  prepare(): Promise<void> {
    return this.ask({ kind: "configure", options: this.options }, "engine from its default export");
  }

  newGame({ game, colour, limit, seed }: GameSetup): Promise<void> {
    return this.ask(
      { kind: "newGame", update: this.games.update(game), colour, limit, seed },
      "return from newGame",
    );
  }

  async think(game: Game, limit: MoveLimit): Promise<Choice> {
    this.send({ kind: "think", update: this.games.update(game), limit });
    const reply = orThrown(await this.mailbox.next());
    const given = reply.kind === "choice" ? reply.choice : undefined;
    const choice = CHOICE.safeParse(given);
    if (choice.success) return choice.data;
    throw new EngineFault(
      "unreadable-move",
      `think must return { move }, not ${quoted(JSON.stringify(given) ?? "nothing")}`,
    );
  }

  protected askToQuit(): void {
    this.program?.child.stdin?.end();
  }

  private send(request: Request): void {
    this.startOptions.log?.(">", JSON.stringify(request));
    this.program?.child.send(request);
  }

  private async ask(request: Request, what: string): Promise<void> {
    this.send(request);
    await this.mailbox.until(what, this.startOptions.startupMs, (reply) =>
      orThrown(reply).kind === "ready" ? reply : undefined,
    );
  }
}
