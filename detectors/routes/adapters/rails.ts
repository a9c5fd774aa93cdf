import {
  ancestorsOf,
  type CallNode,
  fieldOf,
  type Node,
  nameOf,
  positionalArguments,
  receiverOf,
  within,
} from "../../kit/index.ts";
import { type Declaration, joinRoute, RESOURCE_ACTIONS, type RouteAdapter } from "../route.ts";

const ROUTE_FILE = /(?:^|\/)config\/routes(?:\/[\w/]{1,100})?\.rb$/;
const VERB = /^(?:get|post|put|patch|delete|match|root)$/;
const RESOURCE = /^resources?$/;

export const railsRoutes: RouteAdapter = (project, files) =>
  files
    .filter((path) => ROUTE_FILE.test(path))
    .flatMap((path) => project.code(path)?.all("call") ?? [])
    .filter((call) => !receiverOf(call))
    .flatMap(routesOf);

function routesOf(node: CallNode): Declaration[] {
  const name = nameOf(node);
  if (!VERB.test(name) && !RESOURCE.test(name)) return [];
  const blocks = ancestorsOf(node).filter((outer) => outer.kind === "call");
  const prefix = blocks.map((block, index) => prefixOf(block, blocks[index - 1] ?? node)).reverse();
  const isJson = [node, ...blocks].some((call) => wordsIn(fieldOf(call, "defaults", "format")).includes("json"));
  const route = (method: string, ...path: string[]): Declaration => ({
    method,
    path: joinRoute(...prefix, ...path).replaceAll(/[()]/g, ""),
    framework: "rails",
    node,
    audience: isJson ? "programs" : undefined,
  });
  if (name === "root") return [route("GET")];
  if (VERB.test(name)) return [route(name === "match" ? "ANY" : name.toUpperCase(), ownPath(node))];

  const only = fieldOf(node, "only");
  const excepted = wordsIn(fieldOf(node, "except"));
  const actions = RESOURCE_ACTIONS.filter(
    ([action]) =>
      (only ? wordsIn(only).includes(action) : !excepted.includes(action)) &&
      (name === "resources" || action !== "index"),
  );
  const collections = wordsIn(fieldOf(node, "path"))
    .concat(namesOf(node))
    .slice(0, Math.max(1, namesOf(node).length));
  return collections.flatMap((collection) =>
    actions.map(([, method, below]) => route(method, collection, name === "resources" ? below : "")),
  );
}

function prefixOf(block: CallNode, inner: CallNode): string {
  const name = nameOf(block);
  if (name === "namespace" || name === "scope" || name === "resource") return ownPath(block);
  if (name !== "resources") return "";
  const isOnCollection = nameOf(inner) === "collection" || wordsIn(fieldOf(inner, "on")).includes("collection");
  return isOnCollection ? ownPath(block) : `${ownPath(block)}/:id`;
}

/** Also the key of `get "/up" => "health#show"`. */
function ownPath(call: CallNode): string {
  const [first] = call.args;
  const arrow = VERB.test(nameOf(call)) && first?.kind === "field" ? first.name : "";
  return wordsIn(fieldOf(call, "path"))[0] ?? namesOf(call)[0] ?? arrow;
}

function namesOf(call: CallNode): string[] {
  return positionalArguments(call).flatMap((argument) => (argument.kind === "string" ? [argument.value] : []));
}

function wordsIn(node: Node | undefined): string[] {
  return node ? within(node, "string").map(({ value }) => value) : [];
}
