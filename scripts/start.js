// `npm start` plays a short match, and `npm start -- ARGS` runs any command.

await import("./setup.js");

const DEMONSTRATION = "match classic classic:depth=4,name=shallow --nodes 1000 --sprt 0,20";

// npm moves to the package's root, but paths in the arguments are meant from where it was typed.
process.chdir(process.env["INIT_CWD"] ?? ".");
if (process.argv.length === 2) {
  console.error(`$ damarena ${DEMONSTRATION}`);
  process.argv.push(...DEMONSTRATION.split(" "));
}
await import(new URL("../dist/cli/main.js", import.meta.url).href);
