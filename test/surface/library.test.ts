// A changed snapshot is a change that programs see. `npx vitest run test/surface -u` accepts one.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { publicDeclarations } from "../support/declarations.js";
import { ROOT, workspace } from "../support/workspace.js";

const DIST = join(ROOT, "dist");
const built = (name) => readFileSync(join(DIST, name), "utf8");

test("the library exports what it did", async () => {
  const library = await import(pathToFileURL(join(DIST, "index.js")).href);
  const values = `Values: ${Object.keys(library).toSorted().join(", ")}\n`;
  const { declarations } = publicDeclarations(join(DIST, "index.d.ts"));
  await expect([values, ...declarations].join("\n")).toMatchFileSnapshot("library.txt");
});

test("every type that an export mentions is exported too", () => {
  expect(publicDeclarations(join(DIST, "index.d.ts")).unexported).toEqual([]);
});

test("a type that leaks is found, however deep it lies and whatever it is called there", () => {
  const space = workspace();
  space.write("c.d.ts", "export type Deep = 1;\nexport type Shown = 2;\nexport type Unused = 3;\n");
  space.write(
    "b.d.ts",
    `import { type Deep as Far, type Shown } from "./c.js";
interface Local {
    readonly Unused: Far | Shown | "Unused";
}
export declare function job(): Promise<Local>;
`,
  );
  const index = space.write(
    "index.d.ts",
    'export { job } from "./b.js";\nexport type { Shown as Renamed } from "./c.js";\n',
  );
  expect(publicDeclarations(index).unexported).toEqual(["Local, in job", "Deep, in Local"]);
});

test("a program compiles with no package installed, not even Node's types", () => {
  const space = workspace();
  cpSync(DIST, space.path("types"), {
    recursive: true,
    filter: (path) => path.endsWith(".d.ts") || statSync(path).isDirectory(),
  });
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: [] };
  space.write(
    "program.ts",
    `import type { Report } from "./types/index.js";
export const kinds: Report["settings"]["kind"][] =
  ["match", "gauntlet", "round-robin", "knockout", "selfplay", "spsa", "import", "texel"];
export const sources = ({ players }: Report) =>
  players.map(({ definition: d }) => (d.protocol === "builtin" ? d.kernel : d.command));`,
  );
  space.write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["program.ts"] }));
  const compiler = join(ROOT, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [compiler, "-p", space.folder], {
    encoding: "utf8",
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

test("users install the packages that the build and its types import, and no others", () => {
  const imported = readdirSync(DIST, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(js|d\.ts)$/.test(name))
    .flatMap((name) =>
      [
        ...built(name).matchAll(
          /(?:^(?:import|\}).* from |import\(|\bload\(|meta\.url\)\()"([@\w][^"]*)"/gm,
        ),
      ]
        .map(([, path]) => path)
        .filter((path) => !isBuiltin(path))
        .map((path) => `${name.endsWith(".d.ts") ? "@types/" : ""}${path.split("/")[0]}`),
    );
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  // Only a checkout has the kernel's source, so only a checkout needs its compiler.
  expect(new Set(imported)).toEqual(new Set([...Object.keys(dependencies), "assemblyscript"]));
});
