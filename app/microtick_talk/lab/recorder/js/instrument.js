// Adds calls of the recorder to a program. No line changes its number, and `await` stays native.
import { parse } from "acorn";
import { full, fullAncestor, simple } from "acorn-walk";
import MagicString from "magic-string";

export const HOOKS = "__microtick";
const FRAME = "__microtickFrame";
const MODULE = "<module>";
const LISTS = {
  Program: "body",
  BlockStatement: "body",
  StaticBlock: "body",
  SwitchCase: "consequent",
};
// Names that a program may expect, which the recorder cannot give it or cannot follow.
const FOREIGN = new Set(
  `process setImmediate clearImmediate require module exports Buffer __dirname __filename
   fetch Worker WebSocket AbortSignal crypto WebAssembly scheduler FileReader Blob`.split(/\s+/),
);
const LOOPS = /^(For(In|Of)?|While|DoWhile)Statement$/;
const FUNCTIONS = /^(Function(Declaration|Expression)|ArrowFunctionExpression)$/;

/** @type {(node: any, parent: any) => string} */
function nameOf(node, parent) {
  const key = node.id ?? parent.id ?? parent.key ?? parent.left?.property ?? parent.left;
  return key?.name ?? (node.type === "ArrowFunctionExpression" ? "arrow function" : "function");
}

/** @type {(name: string, line: number, generator?: boolean) => string} */
const entering = (name, line, generator = false) =>
  `const ${FRAME}=${HOOKS}.call(${JSON.stringify(name)},${line},${generator});try{`;
const THROWING = `}catch(error){throw ${HOOKS}.uncaught(error)`;
const LEAVING = `}finally{${HOOKS}.leave(${FRAME})}`;

/** @type {(node: any, hook?: string) => string} */
const reaching = (node, hook = "line") => `${HOOKS}.${hook}(${FRAME},${node.loc.start.line});`;

/** Whether a loop neither pauses nor calls anything but `Math`. @param {any} loop */
function onlyComputes(loop) {
  if (loop.onlyComputes !== undefined) return loop.onlyComputes;
  loop.onlyComputes = true;
  full(loop, (/** @type {any} */ { type, callee, await: awaits }) => {
    if (awaits || /^(Await|Yield)/.test(type) || (callee && callee.object?.name !== "Math"))
      loop.onlyComputes = false;
  });
  return loop.onlyComputes;
}

/** @type {(node: any) => boolean} */
const isStatement = ({ type }) => /(Statement|Declaration)$/.test(type);

/**
 * The body of an async function that runs `source`. A syntax error is thrown with its `loc`.
 * @param {string} source
 */
export function instrument(source) {
  const tree = parse(source, {
    ecmaVersion: "latest",
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
    allowImportExportEverywhere: true,
    locations: true,
    preserveParens: true,
  });
  const edited = new MagicString(source);
  if (source.startsWith("#!")) edited.update(0, 2, "//");
  /** How often each name is declared or assigned, in any scope. @type {Map<string, number>} */
  const bound = new Map();
  /** @type {any} */
  const bindings = {
    VariablePattern: (/** @type {any} */ { name }) => bound.set(name, (bound.get(name) ?? 0) + 1),
  };
  simple(tree, bindings);
  // Inner nodes are visited first, so each of these goes around what is there already.
  /** @type {(node: {start: number, end: number}, before: string, after?: string) => void} */
  const wrap = ({ start, end }, before, after = "") => {
    edited.prependRight(start, before).appendLeft(end, after);
  };
  /** @type {(statement: any, hook: string) => void} */
  const asBlock = (statement, hook) => {
    if (statement && statement.type !== "BlockStatement")
      wrap(statement, `{${reaching(statement, hook)}`, "}");
  };
  /**
   * A frame's `try` would scope a function declaration to that block, apart from any `var`,
   * parameter or function of the same name. So such a function is declared under another name.
   * Returns the `var` that hoists it under its own.
   * @param {any} statement
   */
  function hoisted({ type, id }) {
    if (type !== "FunctionDeclaration" || bound.get(id.name) === 1) return "";
    const alias = `${HOOKS}${id.start}`;
    edited.update(id.start, id.end, alias);
    return `var ${id.name}=${HOOKS}.named(${alias},"${id.name}");`;
  }
  /** @type {(statements: any[], name: string, line: number, generator?: boolean) => void} */
  function asFrame(statements, name, line, generator) {
    const first = statements.find(({ directive }) => directive === undefined);
    if (!first) return;
    wrap(
      { start: first.start, end: statements.at(-1).end },
      entering(name, line, generator) + statements.map(hoisted).join(""),
      (name === MODULE ? THROWING : "") + LEAVING,
    );
  }
  /**
   * In a statement of several lines, a call is made on its own line, after its last argument.
   * @type {(call: any, statement: any) => void}
   */
  function onItsLine({ callee, arguments: given, loc }, statement) {
    const last = given.at(-1);
    if (!last || loc.end.line === statement.loc.start.line) return;
    const { line } = (callee.property ?? callee).loc.start;
    wrap(last.type === "SpreadElement" ? last.argument : last, `${HOOKS}.at(${line},`, ")");
  }

  fullAncestor(tree, (/** @type {any} */ node, _, ancestors) => {
    const { type, body } = node;
    const loop = /Statement$|Case$/.test(type) && ancestors.findLast((n) => LOOPS.test(n.type));
    const hook = loop && onlyComputes(loop) ? "turn" : "line";
    for (const statement of node[LISTS[/** @type {keyof typeof LISTS} */ (type)]] ?? []) {
      const runs = !/^(FunctionDeclaration|EmptyStatement)$/.test(statement.type);
      if (runs && statement.directive === undefined) wrap(statement, reaching(statement, hook));
    }
    if (/^(Import|Export\w+)Declaration$/.test(type)) {
      throw Object.assign(new SyntaxError("The lab does not support import and export."), {
        loc: node.loc.start,
      });
    }
    const parent = ancestors.at(-2);
    const name = /^(global(This)?|window)$/.test(node.object?.name)
      ? node.property.name
      : node.name;
    if (FOREIGN.has(name) && !bound.has(name) && !(/** @type {any} */ (parent).shorthand)) {
      const asks = /** @type {any} */ (parent).operator === "typeof";
      const report = `${HOOKS}.foreign("${name}",${node.loc.start.line},${asks})`;
      if (asks || type === "Identifier")
        wrap(asks ? /** @type {any} */ (parent) : node, `(${report},`, ")");
      else wrap(node.object, `(${report},`, ")");
    }
    if (type === "Program") asFrame(body, MODULE, 1);
    if (type === "ThisExpression") wrap(node, `(${HOOKS}.self(`, "))");
    if (/^(Call|New)Expression$/.test(type)) onItsLine(node, ancestors.findLast(isStatement));
    if (type === "IfStatement")
      for (const arm of [node.consequent, node.alternate]) asBlock(arm, hook);
    if (LOOPS.test(type)) asBlock(body, hook);
    if (type === "ForOfStatement" && node.await)
      wrap(node.right, `${HOOKS}.iterate(${FRAME},${node.loc.start.line},`, ")");
    if (type === "AwaitExpression" || type === "YieldExpression") {
      const pause = `${HOOKS}.${type === "AwaitExpression" ? "pause" : "yield"}(${FRAME}`;
      if (node.argument) wrap(node.argument, ` ${pause},`, ")");
      wrap(node, `${HOOKS}.resume(${FRAME},`, node.argument ? ")" : ` ${pause}))`);
    }
    if (FUNCTIONS.test(type)) {
      const [called, line] = [nameOf(node, parent), node.loc.start.line];
      if (!node.expression) asFrame(body.body, called, line, node.generator);
      else wrap(body, `{${entering(called, line)}${reaching(body)}return `, `${LEAVING}}`);
    }
  });
  return edited.toString();
}
