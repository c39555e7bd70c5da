// What a JavaScript file imports, read from its text without running it.

import { parse, type AnyNode, type Program } from "acorn";
import { InputError } from "../../system/errors.js";

export interface Import {
  /** The fixed parts of the name. There are several where the rest is computed: `./${size}.js`. */
  readonly parts: readonly string[];
  /** A file cannot load without what a statement names, whereas a call may never be made. */
  readonly by: "statement" | "import()" | "require()";
}

interface ParseError extends SyntaxError {
  readonly pos: number;
  readonly loc: { readonly line: number; readonly column: number };
}

function isParseError(error: unknown): error is ParseError {
  return error instanceof SyntaxError && "loc" in error;
}

/** Node 20 takes `import … assert { … }`, which acorn knows only as `with`. Columns stay as they are. */
function withStandardAttributes(source: string): string {
  return source.replace(/(["'][ \t]*)assert(?=\s*\{)/g, "$1with  ");
}

/** A file may be an ES module or CommonJS. If it is neither, the reading that got further is meant. */
function syntaxOf(source: string, file: string): Program {
  let furthest: ParseError | undefined;
  for (const sourceType of ["module", "commonjs"] as const) {
    try {
      return parse(source, { ecmaVersion: "latest", sourceType });
    } catch (error) {
      if (!isParseError(error)) throw error;
      if (furthest === undefined || error.pos > furthest.pos) furthest = error;
    }
  }
  const reason = furthest?.message.replace(/ \(\d+:\d+\)$/, "");
  throw new InputError(`${file}:${furthest?.loc.line}:${furthest?.loc.column}: ${reason}`);
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value;
}

/** The nodes just below this one, without a branch that `if (false)` switches off. */
function childrenOf(node: AnyNode): AnyNode[] {
  const branches = node.type === "IfStatement" || node.type === "ConditionalExpression";
  if (branches && node.test.type === "Literal")
    return [node.test.value ? node.consequent : node.alternate].flatMap((taken) => taken ?? []);
  return Object.values(node).flat().filter(isNode);
}

function isRequire(node: AnyNode | null | undefined): boolean {
  return node?.type === "Identifier" && node.name === "require";
}

/** Whether `require` in this function or block is a variable of the file's own. */
function redefinesRequire(node: AnyNode): boolean {
  if ("params" in node) return node.params.some(isRequire);
  if (node.type !== "Program" && node.type !== "BlockStatement") return false;
  return node.body.some((statement) =>
    statement.type === "VariableDeclaration"
      ? statement.declarations.some(({ id }) => isRequire(id))
      : statement.type === "FunctionDeclaration" && isRequire(statement.id),
  );
}

/** Stands for a computed part of a name. No file name can hold it. */
const COMPUTED = "\0";

function textOf(node: AnyNode): string {
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type === "TemplateLiteral")
    return node.quasis.map(({ value }) => value.cooked).join(COMPUTED);
  if (node.type === "BinaryExpression" && node.operator === "+")
    return textOf(node.left) + textOf(node.right);
  return COMPUTED;
}

function importsNamed(name: AnyNode | null | undefined, by: Import["by"]): Import[] {
  if (name === null || name === undefined) return [];
  if (name.type === "ConditionalExpression")
    return [name.consequent, name.alternate].flatMap((branch) => importsNamed(branch, by));
  return [{ parts: textOf(name).split(new RegExp(`${COMPUTED}+`)), by }];
}

/** `file` is for the message about a syntax error. */
export function importsIn(source: string, file: string): Import[] {
  const imports: Import[] = [];
  const waiting: { node: AnyNode; ownRequire: boolean }[] = [
    { node: syntaxOf(withStandardAttributes(source), file), ownRequire: false },
  ];
  for (let next; (next = waiting.pop()) !== undefined;) {
    const { node } = next;
    const ownRequire = next.ownRequire || redefinesRequire(node);
    if ("source" in node)
      imports.push(
        ...importsNamed(node.source, node.type === "ImportExpression" ? "import()" : "statement"),
      );
    else if (node.type === "CallExpression" && isRequire(node.callee) && !ownRequire)
      imports.push(...importsNamed(node.arguments[0], "require()"));
    for (const child of childrenOf(node)) waiting.push({ node: child, ownRequire });
  }
  return imports;
}
