import { COMMANDS, type CommandList, type CommandEntry } from "../../src/cli/command-list.js";

/** Every command that can be run, by its words. */
export function commandsIn(
  menu: CommandList = COMMANDS,
): [string, NonNullable<CommandEntry["load"]>][] {
  return Object.entries(menu).flatMap(([name, { load, items = {} }]) => [
    ...(load ? [[name, load]] : []),
    ...commandsIn(items).map(([inner, loadInner]) => [`${name} ${inner}`, loadInner]),
  ]);
}
