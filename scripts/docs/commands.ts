// The page that lists every command, with its operands, examples and flags.

import { COMMANDS, type CommandList } from "../../src/cli/command-list.js";
import { asTyped, COMMON_FLAGS, type Command, type Flags } from "../../src/cli/command.js";
import type { Flag } from "../../src/input/flag.js";
import { code, helpOf, link, sentence, table } from "./markdown.js";

/** A group of flags is shown only once if it has this many flags, and this many commands take it. */
const SHARED_FROM = 3;

const INTRODUCTION = `This page lists every command with its flags. \`damarena COMMAND --help\`
prints the same text. [The command line](command-line.md) explains the conventions that all commands
follow.

An operand in square brackets is optional, and one that ends in \`...\` can be repeated. \`RUN\` is
the number or the name of a stored run. \`ENGINE\` is an [engine's name or file](engines.md),
optionally followed by settings, as in \`classic:depth=4\`.`;

interface Entry extends Command {
  readonly name: string;
  readonly about: string;
}

interface Group {
  /** The group's heading in the help, without its remark in brackets. */
  readonly title: string;
  readonly heading: string;
  readonly size: number;
  /** The flags, as a Markdown list. */
  readonly list: string;
}

async function entriesIn(commands: CommandList, prefix = ""): Promise<Entry[]> {
  const entries = Object.entries(commands).map(async ([word, { about, load, items = {} }]) => {
    const name = `${prefix}${word}`;
    const own = load === undefined ? [] : [{ ...(await load()), name, about }];
    return [...own, ...(await entriesIn(items, `${name} `))];
  });
  return (await Promise.all(entries)).flat();
}

function usageOf(key: string, { value, bare = false }: Flag): string {
  if (value === undefined) return asTyped(key);
  return `${asTyped(key)} ${bare && !value.startsWith("[") ? `[${value}]` : value}`;
}

function listOf(flags: Flags): string {
  return Object.entries(flags)
    .map(([key, flag]) => `- ${code(usageOf(key, flag))}: ${helpOf(flag)}`)
    .join("\n");
}

function groupsOf({ flags }: Command): Group[] {
  return Object.entries(flags).map(([heading, group]) => ({
    title: heading.replace(/ \(.*/, ""),
    heading,
    size: Object.keys(group).length,
    list: listOf(group),
  }));
}

function isSame(one: Group, other: Group): boolean {
  return one.heading === other.heading && one.list === other.list;
}

function sharedAmong(entries: readonly Entry[]): Group[] {
  const all = entries.flatMap(groupsOf);
  return all.filter((group) => {
    const copies = all.filter((other) => isSame(group, other));
    return group === copies[0] && group.size >= SHARED_FROM && copies.length >= SHARED_FROM;
  });
}

function sharedHeading({ title }: Group): string {
  return `Flags: ${title}`;
}

function groupBlocks({ heading, list }: Group): string[] {
  return [`**${heading}**`, list];
}

function commandSection(entry: Entry, shared: readonly Group[]): string[] {
  const { name, about, operands, examples } = entry;
  const isShared = (group: Group): boolean => shared.some((other) => isSame(group, other));
  const groups = groupsOf(entry);
  const links = groups.filter(isShared).map((group) => link(group.title, sharedHeading(group)));
  const calls = examples.map(([words, effect]) => `# ${effect}\ndamarena ${words}`);
  return [
    `## ${name}`,
    `${code(`damarena ${name} ${operands}`.trim())}: ${sentence(about)}`,
    `\`\`\`sh\n${calls.join("\n\n")}\n\`\`\``,
    ...groups.filter((group) => !isShared(group)).flatMap(groupBlocks),
    ...(links.length > 0 ? [`**Shared flags:** ${links.join(", ")}.`] : []),
  ];
}

function sharedSection(group: Group): string[] {
  const remark = /\((.*)\)/.exec(group.heading)?.[1];
  return [`### ${sharedHeading(group)}`, ...(remark ? [sentence(remark)] : []), group.list];
}

/** Returns the page as a list of Markdown blocks. */
export async function commandsPage(): Promise<string[]> {
  const entries = await entriesIn(COMMANDS);
  const shared = sharedAmong(entries);
  return [
    "# Commands",
    INTRODUCTION,
    table(
      ["Command", "Purpose"],
      entries.map(({ name, about }) => [link(code(name), name), sentence(about)]),
    ),
    ...entries.flatMap((entry) => commandSection(entry, shared)),
    "## Shared flags",
    "Every command takes these flags:",
    listOf(COMMON_FLAGS),
    ...shared.flatMap(sharedSection),
  ];
}
