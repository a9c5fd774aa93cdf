import { isForce, isMachineOutput, optionsOf } from "../../cli/options.ts";
import { functionIn } from "../../effects/index.ts";
import {
  ancestorsOf,
  codeOf,
  definitionsOf,
  type FunctionNode,
  memo,
  type Node,
  nameOf,
  type Project,
  within,
} from "../../kit/index.ts";
import { type Cli, type Command, isAbove } from "../inventory.ts";
import { callableName, functionsReached } from "./callers.ts";
import { type Deed, firstSites } from "./deeds.ts";
import type { GuardedPrompt } from "./guards.ts";
import { allPrompts } from "./prompting.ts";
import { secretArgumentsOf } from "./secret-arguments.ts";
import { intentOf } from "./verbs.ts";

export { isLastingChange } from "./deeds.ts";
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

/** A program without subcommands does all its work from one handler, so that is followed further. */
const DEPTH = { subcommand: 2, program: 6, citation: 1 };
/** Commands that only read, and whose output is no data. */
const PRINTS_NO_DATA = /^(?:help|completions?|version|browse|watch|check|verify|validate|lint|doctor)$/;

const knownAskers = () => new Map<Cli, Set<string>>();
const knownBehaviours = () => new Map<Command, Behaviour>();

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

function promptsOf(project: Project, cli: Cli, command: Command): GuardedPrompt[] {
  const { hits } = allPrompts(project, cli);
  if (hits.length === 0 || cli.commands.length === 1) return hits;
  // Most calls are in the last step, where only those named like a function that asks need resolving.
  const asking = memo(
    project.get(knownAskers),
    cli,
    () => new Set(hits.flatMap(({ node }) => ancestorsOf(node).flatMap(functionIn)).map(callableName)),
  );
  const nearer = [...reachOf(project, cli, command, depthOf(command) - 1)];
  const last = within(nearer, "call").filter((call) => asking.has(nameOf(call)));
  const functions = [...nearer, ...last.flatMap((call) => definitionsOf(project, call).flatMap(functionIn))];
  const holds = (owner: FunctionNode, node: Node) =>
    codeOf(owner) === codeOf(node) && (owner.annotations?.[0] ?? owner).line <= node.line && node.line <= owner.endLine;
  return hits.filter(({ node }) => functions.some((owner) => holds(owner, node)));
}

/** What the command's name and help say, with the places in its code that show it. */
function deedsOf(
  project: Project,
  cli: Cli,
  command: Command,
): Pick<Behaviour, "mutates" | "destructive" | "printsData"> {
  const isGroup = cli.commands.some((other) => isAbove(command, other));
  const intent = isGroup ? undefined : intentOf(command);
  const seen = (deed: Deed, depth?: number) => firstSites(project, reachOf(project, cli, command, depth), deed);
  const orDeclared = (sites: Node[]) => (sites.length > 0 ? sites : [command.node]);
  const ownFormat = command.options.filter(isMachineOutput).map(({ node }) => node);

  if (intent === "reads") {
    const isQuery = !PRINTS_NO_DATA.test(command.path.at(-1) ?? "");
    return { mutates: [], destructive: [], printsData: isQuery ? orDeclared(seen("dataPrints")) : ownFormat };
  }
  if (intent === "changes" || intent === "destroys") {
    // Where the name settles it, the code only adds a place to cite.
    const depth = intentOf({ ...command, help: "" }) ? DEPTH.citation : undefined;
    const mutates = orDeclared(seen("changes", depth));
    const destructive = intent === "destroys" ? orDeclared(seen("deletions", depth)) : [];
    return { mutates, destructive, printsData: ownFormat };
  }
  const mutates = seen("changes");
  const mayPrintData = !intent && (mutates.length === 0 || command.path.length === 0);
  return { mutates, destructive: [], printsData: [...ownFormat, ...(mayPrintData ? seen("dataPrints") : [])] };
}

export function behaviourOf(project: Project, cli: Cli, command: Command): Behaviour {
  return memo(project.get(knownBehaviours), command, () => {
    const prompts = promptsOf(project, cli, command);
    const confirming = prompts.find(({ asks }) => asks === "confirmation") ?? optionsOf(cli, command).find(isForce);
    return {
      prompts,
      ...deedsOf(project, cli, command),
      takesSecret: secretArgumentsOf(command).map(({ node }) => node),
      confirmation: confirming?.node,
      isFollowed: startsOf(project, cli, command).length > 0,
    };
  });
}
