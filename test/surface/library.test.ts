// A changed snapshot is a change that programs see. `npx vitest run test/surface -u` accepts one.

import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT } from "../support/workspace.js";

const DIST = join(ROOT, "dist");
const built = (name) => readFileSync(join(DIST, name), "utf8");

/** The compiler starts each declaration at the margin, and indents the rest of it. */
function declarationOf(name, module) {
  const text = built(module.replace(/\.js$/, ".d.ts")).replace(/^ *\/\*\*[^]*?\*\/\n/gm, "");
  const start = new RegExp(`^export (declare )?\\w+ ${name}\\b`);
  const found = text.split(/^(?=\w)/m).find((declaration) => start.test(declaration));
  return found.replace(/^export (declare )?/, "").replace(/^ *private .*\n/gm, "");
}

test("the library exports what it did", async () => {
  const library = await import(pathToFileURL(join(DIST, "index.js")).href);
  const declarations = [...built("index.d.ts").matchAll(/\{(.*)\} from "(.*)"/g)].flatMap(
    ([, names, module]) =>
      names.split(",").map((name) => declarationOf(name.replace("type ", "").trim(), module)),
  );
  const values = `Values: ${Object.keys(library).toSorted().join(", ")}\n`;
  await expect([values, ...declarations].join("\n")).toMatchFileSnapshot("library.txt");
});

test("users install the packages that the build and its types import, and no others", () => {
  const imported = readdirSync(DIST, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(js|d\.ts)$/.test(name))
    .flatMap((name) =>
      [...built(name).matchAll(/(?:^(?:import|\}).* from |import\(|meta\.url\)\()"([@\w][^"]*)"/gm)]
        .map(([, path]) => path)
        .filter((path) => !isBuiltin(path))
        .map((path) => `${name.endsWith(".d.ts") ? "@types/" : ""}${path.split("/")[0]}`),
    );
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  // Only a checkout has the kernel's source, so only a checkout needs its compiler.
  expect(new Set(imported)).toEqual(new Set([...Object.keys(dependencies), "assemblyscript"]));
});
