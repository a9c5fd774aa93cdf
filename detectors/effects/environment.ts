import {
  constantOf,
  dotted,
  isAssignedTo,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
  positionalArguments,
} from "../kit/index.ts";
import { callList } from "./call-table.ts";
import { defineEffect, passedFor } from "./effect.ts";

export interface EnvironmentRead {
  /** Nothing when it is decided at run time. */
  name?: string;
  /** The expression that gives the name. */
  argument?: Node;
}

const readers = callList({
  go: "os.{Getenv,LookupEnv} syscall.Getenv",
  python: "os.getenv environ.{get,pop} decouple.config environs.{str,bool,int} environ.Env.{str,bool,int,db}",
  javascript: "Deno.env.get",
  rust: "env.{var,var_os} dotenv.var dotenvy.var",
  java: "System.getenv",
  csharp: "Environment.GetEnvironmentVariable",
  swift: "getenv Environment.get",
  ruby: "ENV.{fetch,key?,include?,has_key?}",
  php: "getenv env",
  c: "getenv secure_getenv _wgetenv g_getenv qgetenv qEnvironmentVariable qEnvironmentVariableIsSet GetEnvironmentVariable GetEnvironmentVariableA GetEnvironmentVariableW",
});

const TABLE_NAME = /^(?:env|environ|environment|ENV|_ENV|getenv)$/;
const TABLE_ORIGIN = /^(?:(?:process|Bun)\.env|os\.environ|ENV|\??_ENV|System\.getenv\(\))$|processInfo\.environment$/;
const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

function isEnvironmentTable(project: Project, node: Node): boolean {
  if (!TABLE_NAME.test(nameOf(node))) return false;
  return TABLE_ORIGIN.test(dotted(node)) || TABLE_ORIGIN.test(originOf(project, node));
}

/** PHP's `$_SERVER` holds the environment, beside these facts about the request and the script. */
const SERVER_FACT =
  /^(?:HTTPS?|PHP|REQUEST|SERVER|REMOTE|SCRIPT|CONTENT|QUERY|PATH|DOCUMENT|REDIRECT|ORIG)(?:_|$)|^arg[cv]$/;

function readOf(project: Project, argument: Node | undefined): EnvironmentRead {
  const name = argument && constantOf(project, argument);
  return { name: name && VARIABLE_NAME.test(name) ? name : undefined, argument };
}

function directRead(project: Project, node: Node): EnvironmentRead | undefined {
  if (isAssignedTo(node)) return undefined;
  const parent = parentOf(node);
  if (node.kind === "call") {
    const [argument] = positionalArguments(node);
    return argument && readers(project, node) ? readOf(project, argument) : undefined;
  }
  if (node.kind === "index" && nameOf(node.object) === "_SERVER") {
    const read = readOf(project, node.index);
    return read.name && !SERVER_FACT.test(read.name) ? read : undefined;
  }
  if (node.kind === "index") return isEnvironmentTable(project, node.object) ? readOf(project, node.index) : undefined;
  if (node.kind === "member") {
    const isMethod = parent?.kind === "call" && parent.callee === node;
    return !isMethod && isEnvironmentTable(project, node.object) ? { name: node.name } : undefined;
  }
  if (node.kind === "operation") {
    const [name, table] = node.operands;
    const isMembership = node.operator.endsWith("in") && table && isEnvironmentTable(project, table);
    return isMembership ? readOf(project, name) : undefined;
  }
  // `const { NAME } = process.env`
  const destructuring = parent?.kind === "object" ? parentOf(parent) : undefined;
  const isPicked = destructuring?.kind === "assign" && isEnvironmentTable(project, destructuring.value);
  return isPicked ? { name: nameOf(node) } : undefined;
}

/** Reading an environment variable. */
export const environmentReads = defineEffect<EnvironmentRead>({
  triggers: ["env", "$_SERVER"],
  kinds: ["call", "index", "member", "operation", "field"],
  direct: directRead,
  wrapperName: /env/i,
  wrapped(project, call, [first], wrapper) {
    const argument = passedFor(first?.argument, wrapper, call);
    return argument === first?.argument ? undefined : readOf(project, argument);
  },
});
