import { quoted } from "../../system/errors.js";
import { wholeTurn } from "../../system/event-loop.js";
import { EngineFault } from "../fault.js";
import { Mailbox } from "../mailbox.js";
import type { SeenHashes } from "../running-engine.js";
import { storedTail } from "../stderr-tail.js";
import type { EngineFileHash, ExternalDefinition } from "./definition.js";
import type { StartOptions } from "./external-engine.js";
import { checkUnchanged, hashedFiles, isScript } from "./file-hashes.js";
import { respelled } from "./path-words.js";
import { Program, type Launch } from "./program.js";

/** Rewrites the command and paths so that they refer to exactly the files that were hashed. */
export function pinned(definition: ExternalDefinition): ExternalDefinition {
  const { command, onPath, settings, named = [] } = definition;
  // An engine with settings files runs in a temporary folder, so make paths with `..` absolute.
  const outside = Object.keys(settings).length === 0 ? [] : named;
  const pathOf = (word: string): string | undefined =>
    word.includes("..") ? outside.find((file) => file.word === word)?.path : undefined;
  return { ...respelled(definition, pathOf), command: onPath ?? command };
}

/**
 * The base class of all protocol adapters. It owns the engine's process and the queue of messages
 * from the engine, and closes each of them exactly once.
 */
export abstract class ProcessEngine<Message> {
  protected readonly mailbox = new Mailbox<Message>();
  protected program: Program | undefined;
  /**
   * The engine's latest replies, as received. If the engine forfeits, they are stored with the
   * game.
   */
  protected lastReply = "";
  protected lastChat = "";
  private launched: Promise<unknown> | undefined;
  private quitting: Promise<boolean> | undefined;

  private command: string | undefined;
  /** The files that would affect the running engine if they were modified. */
  private watched: readonly EngineFileHash[] = [];
  protected readonly definition: ExternalDefinition;

  constructor(
    stored: ExternalDefinition,
    protected readonly startOptions: StartOptions,
  ) {
    this.definition = pinned(stored);
  }

  abstract handshake(): Promise<void>;
  abstract prepare(): Promise<void>;

  /** Sends the protocol's request to quit. */
  protected abstract askToQuit(): void;

  protected get closed(): boolean {
    return this.quitting !== undefined;
  }

  protected async launch(launch: Launch): Promise<Program> {
    if (this.closed) throw new EngineFault("killed", "it was closed");
    this.command = launch.command;
    const starting = Program.start(launch, this.startOptions.log).then(
      (program) => (this.program = program),
    );
    this.launched = starting.catch(() => {});
    const program = await starting;
    void program.ended.then((fault) => this.mailbox.fail(fault));
    return program;
  }

  async start(): Promise<void> {
    const files = hashedFiles(this.definition);
    checkUnchanged(files);
    await this.handshake();
    await this.prepare();
    checkUnchanged(files);
    this.watched = files.filter(({ path }) => path !== this.command || isScript(path));
  }

  checkUnchanged(seen: SeenHashes): void {
    checkUnchanged(this.watched, seen);
  }

  needsRestart(forfeited: boolean): boolean {
    return forfeited || this.definition.restart;
  }

  async evidence(): Promise<string> {
    const sent = [this.lastReply, this.lastChat].filter(Boolean).map(quoted).join(" and ");
    // Wait for any error output that has not been read yet.
    await wholeTurn();
    return [sent && `it sent ${sent}`, storedTail(this.program?.errorTail ?? "")]
      .filter(Boolean)
      .join("; ");
  }

  quit(): Promise<boolean> {
    this.quitting ??= this.shutDown();
    return this.quitting;
  }

  async close(): Promise<void> {
    await this.quit();
  }

  private async shutDown(): Promise<boolean> {
    this.mailbox.fail(new EngineFault("killed", "it was closed"));
    await this.launched;
    this.askToQuit();
    return (await this.program?.end()) ?? true;
  }
}
