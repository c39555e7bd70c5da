import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openSqlite } from "../../src/store/sqlite.js";
import { damarena, FOLDER, leastOf, MAIN, secondsOf, show, whileRunning } from "./measure.js";

const TEST = 'engines = ["classic", "material"]\npairs = 20\ndepth = 2\n';
const [FEW, MANY] = [10, 1000];

type Ask = (path: string, body?: object) => Promise<{ ended: unknown[] }>;

function withLab(database: string, token: string, use: (ask: Ask) => Promise<void>): Promise<void> {
  const serve = [process.execPath, MAIN, "lab", "serve", "--port", "0", "--db", database];
  return whileRunning(serve, /http:\/\/[\d.:]+/, (site) =>
    use(async (path, body) => {
      const response = await fetch(`${site}/api/lab/${path}`, {
        headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return JSON.parse(await response.text());
    }),
  );
}

function copyTests(database: string): void {
  const db = openSqlite(join(FOLDER, database));
  const columns = "kind, name, spec, state, priority, owner, started, ended";
  const copy = db.prepare(
    `INSERT INTO jobs (uid, ${columns})
     SELECT hex(randomblob(8)), ${columns} FROM jobs WHERE id <= ${FEW} ORDER BY id`,
  );
  for (let count = FEW; count < MANY; count += FEW) copy.run();
  db.exec(`INSERT INTO submissions (job, name, commits, file, verdict)
    SELECT id, original.name, commits, file, verdict
    FROM jobs JOIN submissions AS original ON job = (id - 1) % ${FEW} + 1 WHERE id > ${FEW} ORDER BY id`);
  db.exec(`INSERT INTO job_steps (job, key, run, result)
    SELECT id, key, run, result
    FROM jobs JOIN job_steps ON job = (id - 1) % ${FEW} + 1 WHERE id > ${FEW}`);
  db.close();
}

/** The first tests are really played, and the rest are copies of those. */
export async function lab(): Promise<void> {
  const { token } = (await damarena<{ token: string }>("lab token me --db lab-few.sqlite")).data;
  await withLab("lab-few.sqlite", token, async (askFew) => {
    for (let count = 1; count <= FEW; count++) {
      await askFew("tests", { file: TEST });
      while ((await askFew("queue")).ended.length < count) await sleep(200);
    }
    await damarena("db backup lab-many.sqlite --db lab-few.sqlite");
    copyTests("lab-many.sqlite");
    await withLab("lab-many.sqlite", token, async (askMany) => {
      for (const page of ["queue", `tests?limit=${FEW}`]) {
        const [few = NaN, many = NaN] = await leastOf(
          200,
          () => secondsOf(() => askFew(page)),
          () => secondsOf(() => askMany(page)),
        );
        show(`lab, ${page} with ${MANY} tests`, 1000 * many, "ms");
        show(`  against ${FEW} tests`, many / few, "times");
      }
    });
  });
}
