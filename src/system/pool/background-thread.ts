import { RunError } from "../errors.js";
import { packageFile } from "../package.js";
import { Pool } from "./pool.js";

/**
 * A thread for a long computation, so that the main thread stays free for signals and requests. It
 * starts with its first task.
 */
export class BackgroundThread<Task, Result> {
  private pool: Pool<undefined, Task, Result> | undefined;
  private closed = false;

  /** `file` is relative to the package, and its default export does a task. */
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
