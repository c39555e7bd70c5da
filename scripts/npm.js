import { spawnSync } from "node:child_process";

/**
 * Runs npm in `folder`, with all its output on standard error.
 * @param {string} folder
 * @param {string[]} args plain words, which need no quoting
 * @returns {boolean} whether it succeeded
 */
export function npm(folder, ...args) {
  // An npm that runs this script passes its own flags on, such as those of `npm install --global`.
  const here = ["--prefix=.", "--global=false", "--location=project", "--dry-run=false"];
  const line = ["npm", ...args, ...here, "--no-audit", "--no-fund", "--loglevel=error"].join(" ");
  // On Windows npm is a batch file, which only a shell can start.
  return spawnSync(line, { cwd: folder, stdio: ["ignore", 2, 2], shell: true }).status === 0;
}
