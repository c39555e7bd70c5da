import { openSqlite } from "./sqlite.js";

/**
 * Numbers distinct texts from 1, in order of first appearance. A temporary database keeps memory
 * use constant.
 */
export class Numbering {
  private readonly db = openSqlite("");
  private readonly find;
  private readonly insert;
  private count = 0;

  constructor() {
    this.db.pragma("journal_mode = OFF");
    this.db.pragma("cache_size = -4096");
    this.db.exec("CREATE TABLE texts (text TEXT PRIMARY KEY, number INTEGER) WITHOUT ROWID; BEGIN");
    this.insert = this.db.prepare<[string, number]>("INSERT OR IGNORE INTO texts VALUES (?, ?)");
    this.find = this.db
      .prepare<[string], number>("SELECT number FROM texts WHERE text = ?")
      .pluck();
  }

  numberOf(text: string): number {
    if (this.insert.run(text, this.count + 1).changes === 1) return ++this.count;
    return this.find.get(text) ?? 0;
  }

  close(): void {
    this.db.close();
  }
}
