import { insertJob, saveJobStep } from "../../src/store/jobs.js";

/** Stores a job of `tune rounds`, as if these rounds had been played. Returns its number. */
export function storeTraining(
  store,
  { name = "net", state = "running", failure = null, ...start },
  rounds,
) {
  const { id } = insertJob(store, { kind: "rounds", name, state, failure, spec: { rounds: 4 } });
  const save = (key, step) => saveJobStep(store, id, { key, ...step });
  const first = { engine: "mine", identity: "A", file: "engines/mine.toml", trainer: "command" };
  save("start", { result: { ...first, ...start } });
  for (const [
    index,
    { runs = {}, losses = [], output = null, file = null, verdict },
  ] of rounds.entries()) {
    const round = index + 1;
    for (const [step, run] of Object.entries(runs)) save(`${round}-${step}`, { run });
    save(`${round}-fit`, { result: { losses, output } });
    save(`${round}-engine`, { result: { file, identity: file && "B" } });
    save(`${round}-verdict`, { result: verdict });
  }
  return id;
}
