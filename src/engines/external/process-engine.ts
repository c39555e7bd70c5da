import { EngineFault } from "../fault.js";
import { Mailbox } from "../mailbox.js";
import type { StartOptions } from "./external-engine.js";
import { Program, type Launch } from "./program.js";

/** What every adapter does alike: hold a process and its messages, and end both exactly once. */
export abstract class ProcessEngine<Message> {
  protected readonly mailbox = new Mailbox<Message>();
  protected program: Program | undefined;
  private launched: Promise<unknown> | undefined;
  private quitting: Promise<boolean> | undefined;

  constructor(protected readonly startOptions: StartOptions) {}

  /** The polite way to ask it to quit. */
  protected abstract sayGoodbye(): void;

  protected get closed(): boolean {
    return this.quitting !== undefined;
  }

  protected async launch(launch: Launch): Promise<Program> {
    if (this.closed) throw new EngineFault("killed", "it was closed");
    const starting = Program.start(launch, this.startOptions.log).then(
      (program) => (this.program = program),
    );
    this.launched = starting.catch(() => {});
    const program = await starting;
    void program.ended.then((fault) => this.mailbox.fail(fault));
    return program;
  }

  async evidence(): Promise<string> {
    return (await this.program?.evidence()) ?? "";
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
    this.sayGoodbye();
    return (await this.program?.end()) ?? true;
  }
}
