import { MENU, type Menu, type MenuItem } from "../../src/cli/menu.js";

/** Every command that can be run, by its words. */
export function commandsIn(menu: Menu = MENU): [string, NonNullable<MenuItem["load"]>][] {
  return Object.entries(menu).flatMap(([name, { load, items = {} }]) => [
    ...(load ? [[name, load]] : []),
    ...commandsIn(items).map(([inner, loadInner]) => [`${name} ${inner}`, loadInner]),
  ]);
}
