// Follows the compiler's .d.ts files from an index, to every declaration that a program can reach.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const BRACED = /^(?:import|export) (?:type )?\{([^}]*)\} from "(.*)";$/gm;
const DECLARED =
  /^(?:export )?(?:declare )?(?:abstract )?(interface|type|class|enum|function|const) (\w+)/;
/** Names that are not in quotes, not after a dot, and not those of properties or parameters. */
const MENTIONED = /import\("(.*?)"\)\.(\w+)|"[^"]*"|(?<![.\w])([A-Za-z_]\w*)\b(?!\??:)/g;

const beside = (file, path) => join(dirname(file), path.replace(/\.js$/, ".d.ts"));

function parse(file) {
  const text = readFileSync(file, "utf8").replace(/^ *\/\*\*[^]*?\*\/\n/gm, "");
  const links = new Map();
  for (const [, names, path] of text.matchAll(BRACED)) {
    for (const entry of path.startsWith(".")
      ? names.split(",").filter((part) => part.trim())
      : []) {
      const [name, alias = name] = entry.replace("type ", "").trim().split(" as ");
      links.set(alias, { file: beside(file, path), name });
    }
  }
  const own = new Map();
  // The compiler starts each declaration at the margin, and indents the rest of it.
  for (const block of text.split(/^(?=\w)/m)) {
    const [, kind, name] = DECLARED.exec(block) ?? [];
    const shown = block.replace(/^(export )?(declare )?/, "").replace(/^ *private .*\n/gm, "");
    if (name !== undefined) own.set(name, { file, name, kind, text: shown });
  }
  return { links, own };
}

/** `declarations` have their exported names, and include the constants that types are made from. */
export function publicDeclarations(index) {
  const modules = new Map();
  function find({ file, name }) {
    if (!modules.has(file)) modules.set(file, parse(file));
    const { links, own } = modules.get(file);
    return own.get(name) ?? (links.has(name) ? find(links.get(name)) : undefined);
  }

  const exported = new Map([...parse(index).links].map(([alias, link]) => [find(link), alias]));
  const reached = new Set(exported.keys());
  const declarations = [];
  const unexported = [];
  for (const { file, name: user, text } of reached) {
    const renamed = text.replace(MENTIONED, (word, path, imported, name) => {
      const found = find(path ? { file: beside(file, path), name: imported } : { file, name });
      if (found === undefined) return word;
      if (!reached.has(found) && found.kind !== "const")
        unexported.push(`${found.name}, in ${user}`);
      reached.add(found);
      return exported.get(found) ?? word;
    });
    declarations.push(renamed);
  }
  return { declarations, unexported };
}
