// Follows the links between Markdown files as GitHub does. Outside URLs are not fetched.

import { posix } from "node:path";
import { parseMarkdown } from "./markdown.js";

export interface Repository {
  /** The path of every file. A link must match its case, whatever the file system allows. */
  readonly files: readonly string[];
  read(file: string): string;
}

const CODE_OR_COMMENT = /(`+)(?:(?!\n\n).)+?\1|<!--.*?-->/gs;
/** An inline link or image, the definition of a reference, or an attribute in HTML. */
const TARGET = /\]\(\s*<?([^\s)>]*)|^ *\[[^\]^]+\]: *<?([^\s>]+)|\b(?:href|src)="([^"]*)"/gm;
const OUTSIDE = /^([a-z][a-z\d+.-]*:|\/\/)/i;
const MENTION = /(?<![\w-])docs\/[\w./-]+\.(?:md|png|svg)(?:#[\w-]+)?/g;

const lineAt = (text: string, index: number) => text.slice(0, index).split("\n").length;

/** The anchors of a page's headings. A repeated one gets a number, from 1 on. */
export function anchorsOf(text: string): string[] {
  const anchors: string[] = [];
  for (const [, heading] of parseMarkdown(text).prose.matchAll(/^#{1,6} +(.*?)(?: +#+)? *$/gm)) {
    const name = heading
      .replace(/`([^`]*)`|\]\([^)]*\)|<[^>]*>|\b_(\S.*?)_\b/g, "$1$2")
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{Nd}_ -]/gu, "")
      .replaceAll(" ", "-");
    let anchor = name;
    for (let number = 1; anchors.includes(anchor); number++) anchor = `${name}-${number}`;
    anchors.push(anchor);
  }
  return anchors;
}

function destination(page: string, target: string) {
  const [path, anchor] = target.split("#").map(decodeURIComponent);
  const folder = path.startsWith("/") ? "." : posix.dirname(page);
  return { file: path === "" ? page : posix.join(folder, path).replace(/\/$/, ""), anchor };
}

function linksOf(page: string, repository: Repository) {
  const { prose } = parseMarkdown(repository.read(page));
  const text = prose.replace(CODE_OR_COMMENT, (code) => code.replace(/./g, " "));
  return [...text.matchAll(TARGET)]
    .map((match) => ({ line: lineAt(text, match.index), target: match.slice(1).join("") }))
    .filter(({ target }) => !OUTSIDE.test(target))
    .map((link) => ({ ...link, ...destination(page, link.target) }));
}

function problemWith({ file, anchor }, repository: Repository): string | undefined {
  const exists = (each: string) => each === file || each.startsWith(`${file}/`);
  if (file !== "." && !repository.files.some(exists)) return "no such file";
  if (!anchor || !file.endsWith(".md")) return undefined;
  return anchorsOf(repository.read(file)).includes(anchor) ? undefined : "no such heading";
}

function problemsIn(source: string, links, repository: Repository): string[] {
  return links.flatMap((link) => {
    const problem = problemWith(link, repository);
    return problem ? [`${source}:${link.line}: ${link.target}: ${problem}`] : [];
  });
}

export function brokenLinks(repository: Repository): string[] {
  return repository.files
    .filter((file) => file.endsWith(".md"))
    .flatMap((page) => problemsIn(page, linksOf(page, repository), repository));
}

/** The pages and images of the manual to which no series of links leads from the README. */
export function unreachableFiles(repository: Repository): string[] {
  const reached = new Set(["README.md"]);
  for (const page of reached)
    if (page.endsWith(".md") && repository.files.includes(page))
      for (const { file } of linksOf(page, repository))
        // GitHub shows the README of a folder.
        reached.add(file).add(`${file}/README.md`);
  return repository.files.filter((file) => file.startsWith("docs/") && !reached.has(file));
}

/** Checks the paths of pages that these source files mention, in comments or in strings. */
export function brokenMentions(sources: string[], repository: Repository): string[] {
  return sources.flatMap((source) => {
    const text = repository.read(source);
    const mentions = [...text.matchAll(MENTION)].map(({ 0: target, index }) => ({
      line: lineAt(text, index),
      target,
      ...destination("README.md", target),
    }));
    return problemsIn(source, mentions, repository);
  });
}
