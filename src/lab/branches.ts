// The branches and tags of an engine's remote, as they are now. A name from a request is only looked up
// among them, and never given to git.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { unknownName } from "../input/suggestions.js";
import { InputError, messageOf, quoted } from "../system/errors.js";
import {
  FETCHED,
  fetchWords,
  folderOf,
  gitEnvironment,
  LOG_WORDS,
  parseCommits,
  remoteOf,
  type Commit,
} from "../system/git.js";

const GIT_MS = 120_000;
const SHORT_HASH = /^[0-9a-f]{7,64}$/;

async function git(folder: string, words: readonly string[]): Promise<string> {
  const options = { cwd: folder, env: gitEnvironment(), timeout: GIT_MS, maxBuffer: Infinity };
  return (await promisify(execFile)("git", words, options)).stdout;
}

const lastFetches = new Map<string, { readonly done: Promise<unknown>; begun: boolean }>();

/** Two fetches into one repository would fight over its locks. All who ask during one share the next. */
function fetchInTurn(folder: string, remote: string): Promise<unknown> {
  const last = lastFetches.get(folder);
  if (last?.begun === false) return last.done;
  const begin = (): Promise<string> => {
    next.begun = true;
    return git(folder, fetchWords(remote));
  };
  const next = { done: (last?.done ?? Promise.resolve()).then(begin, begin), begun: false };
  lastFetches.set(folder, next);
  return next.done;
}

/** Git's words, without the command and without any login in a URL. */
function complaintOf(error: unknown): string {
  const lines = messageOf(error).replace(/^Command failed.*\n/, "");
  return (
    lines
      .replace(/\/\/[^/\s]*@/g, "//")
      .trim()
      .split("\n")[0] ?? ""
  );
}

export class Branches {
  private constructor(
    private readonly folder: string,
    private readonly remote: string | undefined,
    /** What each name points to. The branches come first, the latest changed at the top. */
    private readonly tips: ReadonlyMap<string, string>,
  ) {}

  /** A repository without a remote is its own. */
  static async fetch(repository: string): Promise<Branches> {
    const [folder, remote] = [folderOf(repository), remoteOf(repository)];
    const listed = async (kind: string): Promise<[string, string][]> => {
      const prefix = `${remote === undefined ? "refs" : FETCHED}/${kind}/`;
      const format = "--format=%(objectname) %(refname)";
      const refs = await git(folder, ["for-each-ref", "--sort=-creatordate", format, prefix]);
      return [...refs.matchAll(/^(\w+) ([^\n]+)/gm)].map(([, tip = "", name = ""]) => [
        name.slice(prefix.length),
        tip,
      ]);
    };
    try {
      if (remote !== undefined) await fetchInTurn(folder, remote);
      const [heads, tags] = [await listed("heads"), await listed("tags")];
      // Of a branch and a tag with one name, the tag is meant, as in git.
      return new Branches(folder, remote, new Map([...heads, ...tags]));
    } catch (error) {
      throw new InputError(`its repository cannot be fetched: ${complaintOf(error)}`);
    }
  }

  get names(): string[] {
    return [...this.tips.keys()];
  }

  /** `revision` is a branch, a tag, `HEAD`, or the hash of a commit that one of those leads to. */
  async commitOf(revision: string): Promise<Commit> {
    const tip = this.tips.get(revision);
    const hash = tip ?? (revision === "HEAD" ? await this.head() : revision.toLowerCase());
    const log = SHORT_HASH.test(hash)
      ? await git(this.folder, [...LOG_WORDS, "-1", `${hash}^{commit}`, "--"]).catch(() => "")
      : "";
    const [found] = parseCommits(log);
    if (found === undefined) throw new InputError(unknownName("branch", revision, this.names));
    if (tip !== undefined || (await this.leadTo(found.commit))) return found;
    throw new InputError(`${quoted(revision)} is on no branch or tag; push it first`);
  }

  private async head(): Promise<string> {
    const words = ["ls-remote", "--end-of-options", this.remote ?? ".", "HEAD"];
    const hash = /^(\w+)\tHEAD$/m.exec(await git(this.folder, words).catch(() => ""))?.[1];
    if (hash !== undefined) return hash;
    throw new InputError("its repository has no default branch; name one, as in commit=main");
  }

  private async leadTo(commit: string): Promise<boolean> {
    const root = this.remote === undefined ? "refs" : FETCHED;
    const words = ["for-each-ref", "--count=1", "--contains", commit];
    return (await git(this.folder, [...words, `${root}/heads/`, `${root}/tags/`])) !== "";
  }
}
