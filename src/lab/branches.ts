// The current branches and tags of an engine's git remote. For safety, a name from a user's request
// is only looked up in this list, and is never passed to git.

import { unknownName } from "../input/suggestions.js";
import { atAsync, InputError, quoted } from "../system/errors.js";
import { git } from "../system/git/command.js";
import { logOf, type Commit } from "../system/git/history.js";
import {
  commitOrAncestor,
  FETCHED,
  fetchRemote,
  folderOf,
  localCommit,
  remoteOf,
} from "../system/git/repository.js";

/** This limit is short, because a user is waiting for the answer to a request. */
const FETCH_MS = 120_000;
const SHORT_HASH = /^[0-9a-f]{7,64}$/;

export class Branches {
  private constructor(
    private readonly repository: string,
    /** The prefix of the refs that hold the remote's branches and tags. */
    private readonly root: string,
    /** The commit of each branch and tag. Branches come first, newest at the top. */
    private readonly tips: ReadonlyMap<string, string>,
  ) {}

  /** Fetches the remote's branches and tags. A repository without a remote uses its local ones. */
  static fetch(repository: string): Promise<Branches> {
    return atAsync("its repository", async () => {
      const root = (await remoteOf(repository)) === undefined ? "refs" : FETCHED;
      const listed = async (kind: string): Promise<[string, string][]> => {
        const prefix = `${root}/${kind}/`;
        const words = ["for-each-ref", "--sort=-creatordate", "--format=%(objectname) %(refname)"];
        const refs = await git(folderOf(repository), [...words, prefix]);
        return [...refs.matchAll(/^(\w+) ([^\n]+)/gm)].map(([, tip = "", name = ""]) => [
          name.slice(prefix.length),
          tip,
        ]);
      };
      await fetchRemote(repository, { limitMs: FETCH_MS });
      const [heads, tags] = [await listed("heads"), await listed("tags")];
      // If a branch and a tag have the same name, the tag wins, as in git.
      return new Branches(repository, root, new Map([...heads, ...tags]));
    });
  }

  get names(): string[] {
    return [...this.tips.keys()];
  }

  /**
   * Resolves `revision`, which is a branch, a tag, `HEAD`, or the hash of a commit in their
   * history. `A...B` means the common ancestor of two such revisions.
   */
  async commitOf(revision: string): Promise<Commit> {
    const commit = await commitOrAncestor(this.repository, revision, (side) => this.find(side));
    const [found = { commit, subject: "" }] = await logOf(this.repository, "-1", commit);
    return found;
  }

  private async find(revision: string): Promise<string> {
    const tip = this.tips.get(revision);
    const hash = tip ?? (revision === "HEAD" ? await this.head() : revision.toLowerCase());
    const commit = SHORT_HASH.test(hash) ? await localCommit(this.repository, hash) : undefined;
    if (commit === undefined) throw new InputError(unknownName("branch", revision, this.names));
    if (tip !== undefined || (await this.leadTo(commit))) return commit;
    throw new InputError(`${quoted(revision)} is on no branch or tag; push it first`);
  }

  private async head(): Promise<string> {
    const words = ["ls-remote", "--", (await remoteOf(this.repository)) ?? ".", "HEAD"];
    const options = { remoteWork: "asking for the default branch", limitMs: FETCH_MS };
    const refs = await git(folderOf(this.repository), words, options);
    const hash = /^(\w+)\tHEAD$/m.exec(refs)?.[1];
    if (hash !== undefined) return hash;
    throw new InputError("its repository has no default branch; name one, as in commit=main");
  }

  private async leadTo(commit: string): Promise<boolean> {
    const words = ["for-each-ref", "--count=1", "--contains", commit];
    const places = [`${this.root}/heads/`, `${this.root}/tags/`];
    return (await git(folderOf(this.repository), [...words, ...places])) !== "";
  }
}
