import { symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { moduleFiles } from "../../src/engines/definitions/module-files.js";
import { skipOnWindows } from "../support/system.js";
import { workspace } from "../support/workspace.js";

/** The files in the identity of a module that version 0.1.0 stored. */
function releasedFiles(entry) {
  const { metafile } = buildSync({
    entryPoints: [entry],
    absWorkingDir: dirname(entry),
    bundle: true,
    packages: "external",
    external: ["*.node"],
    platform: "node",
    format: "esm",
    write: false,
    metafile: true,
    logLevel: "silent",
  });
  const inputs = Object.keys(metafile.inputs).map((file) => resolve(dirname(entry), file));
  return new Set([entry, ...inputs]);
}

const NEIGHBOURS = {
  "package.json": JSON.stringify({
    imports: {
      "#deep": "./lib/deep.js",
      "#package": "other",
      "#either": { import: "./src/a.js", require: "./src/b.js" },
    },
  }),
  "node_modules/other/index.js": "",
  "lib/deep.js": 'import "../src/a.js"; export const deep = 1;',
  "src/a.js": 'export * from "../lib/deep.js"; export const a = 1;',
  "src/b.js": "exports.b = 1; return;",
  "src/typed.ts": 'import { a } from "./a"; export const typed: number = a;',
  "src/weights.json": "[1]",
  "src/sizes/index.js": "",
  "src/sizes/size-8.js": "",
  "src/sizes/large/size-10.js": 'require("../../b.js");',
};

test.for([
  'import { a } from "./a.js"; import "node:fs"; import "damarena";',
  '\uFEFFexport { deep } from "#deep";\r\n',
  '#!/usr/bin/env node\nrequire("./b"); require("./sizes"); require("./weights");',
  'import weights from "./weights.json" with { type: "json" };',
  'import weights from "./weights.json" assert { type: "json" };',
  'import "#either"; import "#package";',
  'await import("#either");',
  'require("#either"); require("#package");',
  'await import("./a.js"); await import(`./b.js`); await import(process.env.MORE);',
  'import "./typed.ts";',
  'try { require("./absent.js"); } catch {} require("./fast.node"); require.resolve("./a.js");',
  '// import "./a.js"\nconst text = \'require("./b.js")\', pattern = /import("a.js")/;',
  'require(process.env.A ? "./a.js" : "./b.js"); require("./weights" + ".json");',
  "await import(`./sizes/${process.env.SIZE}.js`);",
  'require("./sizes/size-" + process.env.SIZE + ".js");',
  'if (false) require("./a.js"); else require("./b.js");',
  'const DEBUG = false; if (DEBUG) await import("./a.js");',
  'import { createRequire } from "node:module"; const require = createRequire(import.meta.url); require("./b.js");',
  '(function (require) { require("./a.js"); })(); require("./b.js");',
])("a module that says %j keeps the files of its released identity", (source) => {
  const space = workspace();
  for (const [name, text] of Object.entries(NEIGHBOURS)) space.write(name, text);
  const entry = space.write("src/mine.js", source);
  expect(new Set(moduleFiles(entry))).toEqual(releasedFiles(entry));
});

test.for([
  'var package = require("./weights.json");',
  'with (Math) require("./weights.json");',
  'require("./weights.json"); if (process.env.DEBUG) import("./absent.js");',
])("a script that says %j, which esbuild cannot bundle, has its imports listed", (source) => {
  const space = workspace();
  const files = [space.write("mine.js", source), space.write("weights.json", "[1]")];
  expect(moduleFiles(files[0])).toEqual(files);
});

test.for(["linked/mine.js", "other.js", "linked/mine.ts"])(
  "so does the link %s",
  (name, context) => {
    skipOnWindows(context, "symbolic links for every user");
    const space = workspace();
    space.write("real/a.js", "");
    space.write("real/mine.ts", 'import "./a.js";');
    symlinkSync(space.write("real/mine.js", 'import "./a.js";'), space.path("other.js"));
    symlinkSync(space.path("real"), space.path("linked"));
    expect(new Set(moduleFiles(space.path(name)))).toEqual(releasedFiles(space.path(name)));
  },
);

test.for([
  ["mine.js", 'import "./absent.js";', 'mine.js: it imports "./absent.js", and there is no such'],
  ["mine.js", 'import "node:fs";\nlet = = 1;', 'mine.js:2:6: Unexpected "="'],
  ["mine.js", "return;\nconst a = ;", 'mine.js:2:10: Unexpected ";"'],
  ["mine.ts", "export default {", "mine.ts:1:16: Expected"],
])("%s with %j is refused with the place", ([name, source, message]) => {
  expect(() => moduleFiles(workspace().write(name, source))).toThrow(message);
});
