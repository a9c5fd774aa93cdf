import { isForce, isMachineOutput, optionsOf } from "../../cli/options.ts";
import { type FileChange, fileChanges, functionIn, httpMethodOf, prints, type Site } from "../../effects/index.ts";
import {
  ancestorsOf,
  type CallNode,
  codeOf,
  definitionsOf,
  dotted,
  enclosing,
  type FunctionNode,
  fileNameOf,
  memo,
  type Node,
  nameOf,
  type Project,
  within,
  wordsOf,
} from "../../kit/index.ts";
import type { Cli, Command } from "../inventory.ts";
import { callableName, functionsReached, namedFunctionOf } from "./callers.ts";
import type { GuardedPrompt } from "./guards.ts";
import { allPrompts } from "./prompting.ts";
import { secretArgumentsOf } from "./secret-arguments.ts";
import { intentOf } from "./verbs.ts";

export type { GuardedPrompt } from "./guards.ts";
export { allPrompts, canHang } from "./prompting.ts";

/** What one command does. An empty list means that it was not seen. */
export interface Behaviour {
  prompts: GuardedPrompt[];
  mutates: Node[];
  destructive: Node[];
  printsData: Node[];
  takesSecret: Node[];
  /** A confirming prompt, or an option such as `--force`. */
  confirmation?: Node;
  /** The code that it runs was found. */
  isFollowed: boolean;
}

interface Deeds {
  changes: Node[];
  deletions: Node[];
  dataPrints: Node[];
}

/** A program without subcommands does all its work from one handler, so that is followed further. */
const DEPTH = { subcommand: 2, program: 6, citation: 1 };
const MOST_SITES = 3;
const HOUSEKEEPING = /\b(?:te?mp(?:dir|file|orary)?|cache[dr]?|lock|logs?|logger|logfile|pid|profiler|profiling)\b/;
const REMOTE_CALL = /^(?:REST|Do|Request|NewRequest|request|send|call|fetch|api)/;
const STORE_CHANGE = /^(?:Mutate|mutate|Save|Insert|Upsert|insert|upsert|commit)$/;
const STORE = /\b(?:db|app|store|client|repo|session|dao|tx|conn)\w{0,12}$/i;

const knownDeeds = () => new Map<FunctionNode, Deeds>();
const knownBehaviours = () => new Map<Command, Behaviour>();

function remoteChange(project: Project, call: CallNode): "change" | "deletion" | undefined {
  const name = nameOf(call);
  const isOnStore = () => call.callee.kind === "member" && STORE.test(dotted(call.callee.object));
  if (/^delete$/i.test(name) && isOnStore()) return "deletion";
  if (STORE_CHANGE.test(name) && isOnStore()) return "change";
  // POST is left out: queries use it too.
  const method = REMOTE_CALL.test(name) ? httpMethodOf(project, call) : undefined;
  return method === "DELETE" ? "deletion" : method === "PUT" || method === "PATCH" ? "change" : undefined;
}

/** Not a tool's own caches, logs and temporary files. */
export function isLastingChange({ action, node, path }: Site<FileChange>): boolean {
  const owner = namedFunctionOf(node);
  const names = [fileNameOf(codeOf(node).path), owner ? callableName(owner) : "", path ? dotted(path) : ""];
  return action !== "makeFolder" && !HOUSEKEEPING.test(wordsOf(names.join(" ")));
}

function deedsOf(project: Project, owner: FunctionNode): Deeds {
  return memo(project.get(knownDeeds), owner, () => {
    const deeds: Deeds = { changes: [], deletions: [], dataPrints: [] };

    for (const call of within(owner.body, "call")) {
      const file = fileChanges.of(project, call);
      const isKept = file && isLastingChange(file);
      const change = isKept ? (file.action === "delete" ? "deletion" : "change") : remoteChange(project, call);
      if (change) deeds.changes.push(call);
      if (change === "deletion") deeds.deletions.push(call);
      const print = prints.of(project, call);
      if (print?.stream === "stdout" && isData(call, print.values)) deeds.dataPrints.push(call);
    }
    return deeds;
  });
}

/** Data is a value on its own or a row of a loop; a sentence with a value in it is a message. */
function isData(print: Node, values: Node[]): boolean {
  if (enclosing(print, "case")?.variable || values.every(({ kind }) => kind === "string")) return false;
  const isSentence = within(values, "string").some(({ value }) => /[A-Za-z]{2} [A-Za-z]{2}/.test(value));
  return !isSentence && !/err|usage|help|version|message|msg/i.test(values.map(dotted).join(" "));
}

/** The functions that a command starts in. A program without a handler starts in its entry file. */
function startsOf(project: Project, cli: Cli, command: Command): FunctionNode[] {
  if (command.handlers.length > 0 || cli.commands.length > 1) return command.handlers;
  const { path, function: name } = cli.program.entry;
  const functions = project.code(path)?.all("function") ?? [];
  const main = functions.filter((candidate) => callableName(candidate) === (name ?? "main"));
  return main.length > 0 ? main : [...functions];
}

const depthOf = ({ path }: Command) => (path.length > 0 ? DEPTH.subcommand : DEPTH.program);
const reachOf = (project: Project, cli: Cli, command: Command, depth = depthOf(command)) =>
  functionsReached(project, startsOf(project, cli, command), depth);

/** The functions that run for a command, nearest first: all of them, or the first `most`. */
export function functionsOf(project: Project, cli: Cli, command: Command, most = Infinity): FunctionNode[] {
  const functions: FunctionNode[] = [];
  for (const owner of reachOf(project, cli, command)) if (functions.push(owner) >= most) break;
  return functions;
}

/** The nearest sites of a deed. The search ends with the function that brings enough. */
function nearest(project: Project, functions: Iterable<FunctionNode>, deed: keyof Deeds): Node[] {
  const sites = new Set<Node>();
  for (const owner of functions) {
    for (const site of deedsOf(project, owner)[deed]) sites.add(site);
    if (sites.size >= (deed === "dataPrints" ? MOST_SITES : 1)) break;
  }
  return [...sites].slice(0, MOST_SITES);
}

function promptsOf(project: Project, cli: Cli, command: Command): GuardedPrompt[] {
  const { hits } = allPrompts(project, cli);
  if (hits.length === 0 || cli.commands.length === 1) return hits;
  // Most calls are in the last step, where only those named like a function that asks need resolving.
  const asking = new Set(hits.flatMap(({ node }) => ancestorsOf(node).flatMap(functionIn)).map(callableName));
  const nearer = [...reachOf(project, cli, command, depthOf(command) - 1)];
  const last = within(nearer, "call").filter((call) => asking.has(nameOf(call)));
  const functions = [...nearer, ...last.flatMap((call) => definitionsOf(project, call).flatMap(functionIn))];
  const holds = (owner: FunctionNode, node: Node) =>
    codeOf(owner) === codeOf(node) && (owner.annotations?.[0] ?? owner).line <= node.line && node.line <= owner.endLine;
  return hits.filter(({ node }) => functions.some((owner) => holds(owner, node)));
}

export function behaviourOf(project: Project, cli: Cli, command: Command): Behaviour {
  return memo(project.get(knownBehaviours), command, () => {
    const options = optionsOf(cli, command);
    const isGroup = cli.commands.some(
      ({ path }) => path.length > command.path.length && command.path.every((word, index) => path[index] === word),
    );
    const intent = isGroup ? undefined : intentOf(command);
    const seen = (deed: keyof Deeds, depth?: number) => nearest(project, reachOf(project, cli, command, depth), deed);
    const orDeclared = (sites: Node[]) => (sites.length > 0 ? sites : [command.node]);
    // Where the name settles it, the code only adds a place to cite.
    const depthToCite = intentOf({ ...command, help: "" }) ? DEPTH.citation : undefined;

    const prompts = promptsOf(project, cli, command);
    const mutates =
      intent === "reads"
        ? []
        : intent && intent !== "runs"
          ? orDeclared(seen("changes", depthToCite))
          : seen("changes");
    const ownFormat = command.options.filter(isMachineOutput).map(({ node }) => node);
    const isQuery =
      intent === "reads" &&
      !/^(?:help|completions?|version|browse|watch|check|verify|validate|lint|doctor)$/.test(command.path.at(-1) ?? "");
    const mayPrintData = !intent && (mutates.length === 0 || command.path.length === 0);
    return {
      prompts,
      mutates,
      destructive: intent === "destroys" ? orDeclared(seen("deletions", depthToCite)) : [],
      printsData: isQuery
        ? orDeclared(seen("dataPrints"))
        : [...ownFormat, ...(mayPrintData ? seen("dataPrints") : [])],
      takesSecret: secretArgumentsOf(command).map(({ node }) => node),
      confirmation: prompts.find(({ asks }) => asks === "confirmation")?.node ?? options.find(isForce)?.node,
      isFollowed: startsOf(project, cli, command).length > 0,
    };
  });
}
