import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { KERNEL_SOURCE } from "../../rules/kernel-file.js";
import { InputError, quoted } from "../../system/errors.js";
import { checkOut } from "../../system/git/checkout.js";
import { commitOf, repositoryFrom, workTreeHolding } from "../../system/git/repository.js";
import { isFile, isWithin } from "../../system/paths.js";
import { logIn, sourceIn } from "../builds/build-record.js";
import { buildKernel } from "../builtin/build-kernel.js";
import { isBuiltin, shortIdentity } from "../player.js";
import { buildRevision, repositoryOfProgram } from "./checked-out.js";
import { findEngineFile, readEngineFile, type ExternalFile } from "./engine-file.js";
import { loadEngine, parseEngineSpec, playerFrom, type ResolvedEngine } from "./resolve.js";

export interface Revision {
  readonly engine: ResolvedEngine;
  readonly commit: string;
  /** The parts of the engine that come from the git revision. Other parts use the current files. */
  readonly parts: readonly ("definition" | "kernel" | "program")[];
}

/** Loads an external engine at a revision of the git repository that holds its program. */
async function programAtRevision(
  current: ExternalFile,
  changes: string,
  revision: string,
  scratch: string,
): Promise<Revision> {
  if (current.repository !== undefined) {
    const commit = await commitOf(
      repositoryFrom(dirname(current.path), current.repository),
      revision,
    );
    const atCommit = [changes, `commit=${commit}`].filter(Boolean).join();
    return { engine: await loadEngine(current, atCommit, { scratch }), commit, parts: ["program"] };
  }
  const repository = await repositoryOfProgram(current);
  const commit = await commitOf(repository, revision);
  const folder = sourceIn(scratch);
  await checkOut(repository, commit, folder);
  const building = { label: `${current.name} at ${shortIdentity(commit)}`, log: logIn(scratch) };
  const { file, tracked, redirect } = await buildRevision(
    { repository, folder },
    current,
    building,
  );
  const engine = await loadEngine(file, changes.split(",").map(redirect).join());
  const { definition } = engine.player;
  const [program] = "files" in definition ? definition.files : [];
  if (program === undefined || !isWithin(folder, program.path)) {
    throw new InputError(
      `revision ${quoted(revision)} has no ${program?.path ?? "program"}; give the definition a build command`,
    );
  }
  return { engine, commit, parts: tracked ? ["definition", "program"] : ["program"] };
}

/** Loads an engine from a git revision. The engine needs the folder `scratch` while it runs. */
export async function engineAtRevision(
  spec: string,
  revision: string,
  scratch: string,
): Promise<Revision> {
  const { engine, changes } = parseEngineSpec(spec);
  // Get the path as git writes it. Only `native` expands a short Windows name such as RUNNER~1.
  const today = realpathSync.native(findEngineFile(engine));
  const current = readEngineFile(today);
  if (!isBuiltin(current)) return programAtRevision(current, changes, revision, scratch);
  const kernelHome = existsSync(KERNEL_SOURCE) ? await workTreeHolding(KERNEL_SOURCE) : undefined;
  const repository = (await workTreeHolding(dirname(today))) ?? kernelHome;
  if (repository === undefined) throw new InputError(`${today} is not in a git repository`);
  const commit = await commitOf(repository, revision);

  const inCheckout = (path: string): string => join(sourceIn(scratch), relative(repository, path));
  await checkOut(repository, commit, sourceIn(scratch));
  const tracked = isWithin(repository, today) && isFile(inCheckout(today));
  const file = readEngineFile(tracked ? inCheckout(today) : today);
  if (!isBuiltin(file)) throw new InputError(`${file.name} was another program then`);
  const hasKernel =
    repository === kernelHome && file.kernel === undefined && existsSync(inCheckout(KERNEL_SOURCE));
  if (!tracked && !hasKernel) throw new InputError(`revision ${quoted(revision)} has no ${today}`);

  const kernel = hasKernel ? await buildKernel(inCheckout(KERNEL_SOURCE)) : undefined;
  const parts = [
    ...(tracked ? ["definition" as const] : []),
    ...(hasKernel ? ["kernel" as const] : []),
  ];
  return { engine: playerFrom(file, changes, { kernel }), commit, parts };
}
