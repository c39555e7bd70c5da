import { RunError } from "../errors.js";
import { packageFile } from "../package.js";
import { Pool } from "./pool.js";

/**
 * A thread for long computations, so that the main thread can still handle signals and requests.
 * The thread starts when it gets its first task.
 */
export class BackgroundThread<Task, Result> {
  private pool: Pool<undefined, Task, Result> | undefined;
  private closed = false;

  /** `file` is a module, relative to the package root, whose default export runs one task. */
  constructor(private readonly file: string) {}

  async run(task: Task): Promise<Result> {
    if (this.closed) throw new RunError("the thread has been closed");
    this.pool ??= new Pool(packageFile(this.file), 1, undefined);
    return this.pool.run(task);
  }

  /** Ends the thread at once. Its unfinished tasks are rejected. */
  async close(): Promise<void> {
    this.closed = true;
    await this.pool?.close();
  }
}
