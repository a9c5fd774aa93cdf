import { type Code, codeOf, dotted, enclosing, type FunctionNode, nameOf, within } from "../../kit/index.ts";
import { callsIn } from "../calls-in.ts";
import type { CommandDraft } from "../drafts.ts";
import { sizeOf } from "../tree.ts";
import { isInDefaultBuild } from "./go-builds.ts";
import type { Interpreter } from "./interpreter.ts";
import { holdsParser, memberOf, valueNamed } from "./members.ts";
import { RUNS_ON_LOAD } from "./modules.ts";
import { callOf, force, is, peek, thing, type Value } from "./values.ts";

/** How many more files are opened in search of the call that parses the command line. */
const MOST_EXPLORED_FILES = 40;
const MOST_EXPLORED_CALLS = 600;
/** A parser that may be preliminary is taken for the real one when it is larger than this. */
const LARGEST_PRELIMINARY = 10;
const RUNS_AS_GO_LOADS = /^(?:func init\(|var )/m;

/** Follows a function whose caller is not known. */
function runAlone(reading: Interpreter, node: FunctionNode): void {
  const scope = reading.modules.scopeAt(node);
  if (!scope) return;
  reading.wake();
  const owner = enclosing(node, "class");
  const type =
    owner || node.receiver ? valueNamed(reading, owner?.name ?? node.receiver?.type ?? "", scope) : undefined;
  const self: Value = type && { ...thing(node, [], true), type };
  const settled = force(type);
  const closure = { kind: "closure" as const, node, scope, self, ...(is(settled, "type") && { owner: settled }) };
  reading.apply(closure, { ...callOf(node, []), isOpen: true });
}

function initializeGoPackages(reading: Interpreter, files: string[]): void {
  for (const path of files) {
    if (!reading.project.matches(path, RUNS_AS_GO_LOADS) || !isInDefaultBuild(reading.project, path)) continue;
    const body = reading.project.code(path)?.body ?? [];
    const scope = reading.modules.open(path);
    for (const node of body) {
      if (!scope || node.kind !== "binding" || node.value?.kind !== "call") continue;
      if (node.name === "_") reading.evaluate(node.value, scope);
      else peek(valueNamed(reading, node.name, scope));
    }
    for (const node of body)
      if (node.kind === "function" && node.name === "init" && !node.receiver) runAlone(reading, node);
  }
}

function runEntry(reading: Interpreter, code: Code): void {
  const scope = reading.modules.open(code.path);
  const [first] = code.body;
  if (!scope || !first) return;
  const named = reading.program.entry.function;
  if (RUNS_ON_LOAD.has(code.language)) {
    if (named) reading.apply(valueNamed(reading, named, scope), { ...callOf(first, []), isOpen: true });
    return;
  }
  for (const node of code.body)
    if (!["function", "class", "binding", "import"].includes(node.kind)) reading.evaluate(node, scope);
  const main = code
    .all("function")
    .find(({ name = "", receiver }) => !receiver && name.toLowerCase() === (named ?? "main").toLowerCase());
  if (main) runAlone(reading, main);
}

const roots = (reading: Interpreter): CommandDraft[] => reading.drafts.filter((draft) => !draft.isAttached);

/** Takes up the calls that were passed over, nearest to the entry first, until the command line is parsed. */
function explore(reading: Interpreter): void {
  reading.wake();
  const lastFile = reading.modules.count + MOST_EXPLORED_FILES;
  for (const [index, call] of reading.postponed.entries()) {
    const isFound = roots(reading).some(
      (root) => root.isParsed && sizeOf(root) > (root.mayBePreliminary ? LARGEST_PRELIMINARY : 0),
    );
    if (isFound || reading.isIdle || index > MOST_EXPLORED_CALLS || reading.modules.count > lastFile) return;
    force(call);
  }
}

/** Whether a function adds to a parser that a top-level variable holds. */
function addsToGlobal(reading: Interpreter, node: FunctionNode): boolean {
  const file = reading.modules.open(codeOf(node).path);
  const isLocal = (name: string) => within(node, "binding").some((binding) => binding.name === name);
  return callsIn(node).some((call) => {
    if (!reading.isParserMethod(nameOf(call))) return false;
    const [first = "", second = ""] = dotted(call).split(/[.(]/);
    const holder = file && !isLocal(first) ? force(valueNamed(reading, first, file)) : undefined;
    return holdsParser(is(holder, "module") ? memberOf(reading, holder, second) : holder, 0);
  });
}

/** Whether a function declares an option on a parser that it is given, as a hook does that a plugin system calls. */
function addsToParameter(reading: Interpreter, node: FunctionNode): boolean {
  // In Rust, `command.arg("--x")` is as likely the argument of a process.
  if (reading.program.language === "rust") return false;
  return callsIn(node).some((call) => {
    const [name] = call.args;
    const isDeclaration = name?.kind === "string" && /^--?\w/.test(name.value) && reading.isParserMethod(nameOf(call));
    return isDeclaration && node.parameters.some((parameter) => dotted(call).startsWith(`${parameter.name}.`));
  });
}

/** Follows the functions that the entry was not seen to reach, where they may add to the tree. */
function followUnreached(reading: Interpreter, files: string[]): void {
  const { project, program } = reading;
  const hasTree = roots(reading).some((root) => root.isParsed && sizeOf(root) > 0);
  for (const path of files) {
    reading.wake();
    if (RUNS_ON_LOAD.has(program.language)) reading.modules.open(path);
    for (const node of project.code(path)?.all("function") ?? []) {
      if (reading.entered.has(node) || enclosing(node, "function")) continue;
      const mayBuild = hasTree
        ? addsToGlobal(reading, node)
        : callsIn(node).some((call) => reading.isParserMethod(nameOf(call)));
      if (mayBuild) runAlone(reading, node);
    }
  }
  const functions = files.flatMap((path) => project.code(path)?.all("function") ?? []);
  if (functions.some((node) => !reading.entered.has(node) && addsToParameter(reading, node))) {
    for (const root of roots(reading)) root.complete = false;
  }
}

/**
 * Follows a program from its entry, then whatever else in its files may add to the tree.
 * Gives the drafts that were handed the command line on the way from the entry.
 */
export function followProgram(reading: Interpreter, otherEntries: Set<string>): Set<CommandDraft> {
  const { project, program } = reading;
  const files = program.files.filter((path) => reading.matters(path) && !otherEntries.has(path));
  if (program.language === "go")
    initializeGoPackages(reading, [...files.filter((path) => path !== program.entry.path), program.entry.path]);
  const entry = project.code(program.entry.path);
  if (entry) runEntry(reading, entry);
  explore(reading);
  const parsed = new Set(reading.drafts.filter((draft) => draft.isParsed));
  followUnreached(reading, files);
  return parsed;
}
