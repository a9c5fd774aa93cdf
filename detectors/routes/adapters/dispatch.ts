import {
  ancestorsOf,
  type Code,
  constantOf,
  dotted,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
} from "../../kit/index.ts";
import { type Declaration, methodsIn, type RouteAdapter } from "../route.ts";

const STANDARD_SERVERS = [
  ...["createServer", "Bun.serve", "Deno.serve", "BaseHTTPRequestHandler", "http.ResponseWriter"],
  ...["hyper::", "tiny_http", "HttpListener", "MHD_start_daemon"],
];
const COMPARES_PATH =
  /HasPrefix\(\w{1,9}\.URL\.Path|(?:url|path|pathname) {1,3}={2,3} |case ["']\/\w|["']\/[\w/]{1,80}["']\)? =>/i;
const REQUEST_PATH = /(?:^|\.)(?:url|uri|path|pathname|AbsolutePath)(?:\(\))?$/i;
const PLAIN_PATH = /^\/\w[\w/.-]{0,200}$/;

/** A server on the standard library that compares the request's path by hand. */
export const dispatchedRoutes: RouteAdapter = (project, files) =>
  files
    .filter((path) => project.mentions(path, STANDARD_SERVERS) && project.matches(path, COMPARES_PATH))
    .flatMap((path) => project.code(path) ?? [])
    .flatMap((code) => [...comparisons(project, code), ...prefixArms(project, code), ...switchArms(project, code)]);

const partsOf = (node: Node) => (node.kind === "array" ? node.items : [node]);
const isRequestPath = (node: Node) => REQUEST_PATH.test(dotted(node));

function comparisons(project: Project, code: Code): Declaration[] {
  return code.all("operation").flatMap((node) => {
    if (!node.operator.startsWith("==") || !node.operands.some(isRequestPath)) return [];
    const branch = ancestorsOf(node).find((outer) => outer.kind !== "operation");
    if (branch?.kind !== "if") return [];
    const tested = within(branch.condition, "operation").flatMap(({ operands }) => operands);
    return routesAmong(project, node, node.operands, tested, branch.body);
  });
}

/** A branch for the paths that start alike. Under an `if`, such a test is more often a filter. */
function prefixArms(project: Project, code: Code): Declaration[] {
  return code.all("call").flatMap((call) => {
    if (nameOf(call) !== "HasPrefix" || !call.args.some(isRequestPath)) return [];
    const branch = parentOf(call);
    return branch?.kind === "case" && branch.patterns.includes(call)
      ? routesAmong(project, call, call.args, [], branch.body)
      : [];
  });
}

function switchArms(project: Project, code: Code): Declaration[] {
  return code
    .all("switch")
    .filter(({ subject }) => subject && partsOf(subject).some(isRequestPath))
    .flatMap(({ cases }) => cases)
    .flatMap((arm) => {
      const parts = arm.patterns.flatMap(partsOf);
      return routesAmong(project, arm, parts, parts, arm.body);
    });
}

function routesAmong(project: Project, node: Node, paths: Node[], methods: Node[], body: Node[]): Declaration[] {
  const [method = "ANY"] = methods.flatMap((part) => methodsIn(project, part));
  const handler: Node = { kind: "block", body, line: node.line };
  return paths
    .map((part) => constantOf(project, part) ?? "")
    .filter((path) => PLAIN_PATH.test(path))
    .map((path) => ({ method, path, framework: "standard library", node, handler }));
}
