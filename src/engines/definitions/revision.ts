// An engine as it was at a revision of the git repository that it is developed in.

import { existsSync, mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { KERNEL_SOURCE } from "../../rules/kernel-file.js";
import { removeScratch } from "../../system/busy-files.js";
import { InputError, quoted } from "../../system/errors.js";
import { checkOut, commitOf, repositoryFrom, repositoryOf } from "../../system/git.js";
import { isFile, isWithin } from "../../system/paths.js";
import { buildKernel } from "../builtin/build-kernel.js";
import { isBuiltin } from "../player.js";
import { runBuild } from "./build.js";
import { buildRevision, repositoryOfProgram } from "./checked-out.js";
import { findEngineFile, readEngineFile, type ExternalFile } from "./engine-file.js";
import { parseEngineSpec, playerFrom, type ResolvedEngine } from "./resolve.js";

export interface Revision {
  readonly engine: ResolvedEngine;
  readonly commit: string;
  /** The parts that the revision has. Any other is as it is today. */
  readonly parts: readonly ("definition" | "kernel" | "program")[];
}

/** The revision is looked up in the program's repository, which need not hold its definition. */
async function programAtRevision<T>(
  current: ExternalFile,
  changes: string,
  revision: string,
  use: (found: Revision) => Promise<T>,
): Promise<T> {
  const home = dirname(current.path);
  if (current.repository !== undefined) {
    const commit = commitOf(repositoryFrom(home, current.repository), revision);
    const engine = playerFrom(current, [changes, `commit=${commit}`].filter(Boolean).join());
    return use({ engine, commit, parts: ["program"] });
  }
  const repository = repositoryOfProgram(current);
  const commit = commitOf(repository, revision);
  const folder = mkdtempSync(join(tmpdir(), "damarena-revision-"));
  try {
    checkOut(repository, commit, folder);
    const { file, tracked, redirect } = buildRevision({ repository, folder }, current);
    const engine = playerFrom(file, changes.split(",").map(redirect).join());
    const { definition } = engine.player;
    const [program] = "files" in definition ? definition.files : [];
    if (program === undefined || !isWithin(folder, program.path)) {
      throw new InputError(
        `revision ${quoted(revision)} has no ${program?.path ?? "program"}; give the definition a build command`,
      );
    }
    return await use({ engine, commit, parts: tracked ? ["definition", "program"] : ["program"] });
  } finally {
    removeScratch(folder);
  }
}

/** Calls `use` while the revision's files are on the disk. */
export async function atRevision<T>(
  spec: string,
  revision: string,
  use: (found: Revision) => Promise<T>,
): Promise<T> {
  const { engine, changes } = parseEngineSpec(spec);
  // As git spells it: only the native call expands a short Windows name such as RUNNER~1.
  const today = realpathSync.native(findEngineFile(engine));
  const current = readEngineFile(today);
  if (!isBuiltin(current)) return programAtRevision(current, changes, revision, use);
  const kernelHome = existsSync(KERNEL_SOURCE) ? repositoryOf(KERNEL_SOURCE) : undefined;
  const repository = repositoryOf(dirname(today)) ?? kernelHome;
  if (repository === undefined) throw new InputError(`${today} is not in a git repository`);
  const commit = commitOf(repository, revision);

  const folder = mkdtempSync(join(tmpdir(), "damarena-revision-"));
  const inCheckout = (path: string): string => join(folder, relative(repository, path));
  try {
    checkOut(repository, commit, folder);
    const tracked = !relative(repository, today).startsWith("..") && isFile(inCheckout(today));
    const file = readEngineFile(tracked ? inCheckout(today) : today);
    const hasKernel =
      repository === kernelHome &&
      isBuiltin(file) &&
      file.kernel === undefined &&
      existsSync(inCheckout(KERNEL_SOURCE));
    if (!tracked && !hasKernel)
      throw new InputError(`revision ${quoted(revision)} has no ${today}`);

    if (!isBuiltin(file) && file.build.length > 0) runBuild(file.build, dirname(file.path));
    const kernel = hasKernel ? await buildKernel(inCheckout(KERNEL_SOURCE)) : undefined;
    const parts = [
      ...(tracked ? ["definition" as const] : []),
      ...(hasKernel ? ["kernel" as const] : []),
    ];
    return await use({ engine: playerFrom(file, changes, kernel), commit, parts });
  } finally {
    removeScratch(folder);
  }
}
