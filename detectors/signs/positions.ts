// What a value is doing where it stands. These tell offering a thing from consuming it.
import {
  ancestorsOf,
  type CallNode,
  codeOf,
  dotted,
  eachChild,
  isAssignedTo,
  type Node,
  nameOf,
  parentOf,
  wordsOf,
} from "../kit/index.ts";

const READS =
  /^(?:get|header|has|contains|fetch|peek|lookup|try_?get|first|values|param|input$|(?:default)?query|from_?(?:header|query)|request_?(?:header|param)|cookie|\w{0,20}_(?:header|param|arg)$|(?:read|parse|extract)_?\w{0,20}(?:header|param|query))/i;
const REQUEST = /^(?:r|req|request|c|ctx)$/;
const WRITES = /^(?:set|add|put|append|insert|with|write)/i;
const COMPARISON = /^(?:[=!]==?|[<>]=?|in|not in)$/;

/** A header or parameter that is looked up by this name: `headers.get("x")`, `headers["x"]`, `headers.x`. */
export function isLookedUp(node: Node): boolean {
  const holder = parentOf(node);
  if (holder?.kind === "call" && lookupOf(node) === holder) {
    // Request builders set a header with `header(name, value)`.
    const isBuilder =
      /^header$/i.test(nameOf(holder)) &&
      holder.args[0] === node &&
      holder.args[1] !== undefined &&
      !/^["']{0,2}$/.test(textUnder(holder.args[1]));
    return READS.test(nameOf(holder)) && !isBuilder && !isOfResponse(holder.callee);
  }
  const read = holder?.kind === "index" && holder.index === node ? holder : node.kind === "member" ? node : undefined;
  return read !== undefined && !isAssignedTo(read) && !isOfResponse(read);
}

/** The expression that looks a name up: the call or index that takes it as the key, or else the member itself. */
export function lookupOf(node: Node): Node {
  const holder = parentOf(node);
  const isKey =
    (holder?.kind === "call" && keyOf(holder) === node) || (holder?.kind === "index" && holder.index === node);
  return isKey && (node.kind !== "member" || /^[A-Z]/.test(node.name)) ? holder : node;
}

/** A helper takes the request first, as in `queryInt(r, "offset")`. */
function keyOf({ args: [first, second] }: CallNode): Node | undefined {
  return first?.kind === "name" && REQUEST.test(first.name) ? second : first;
}

function isOfResponse(expression: Node): boolean {
  return /^(?:res|resp|response|reply)\b/i.test(dotted(expression));
}

/** FastAPI fills such a parameter from the header of the same name. */
export function isHeaderParameter(node: Node): boolean {
  return node.kind === "binding" && /\bHeader\b/.test(`${node.type} ${nameOf(node.value)}`);
}

/** A header that is given a value under this name. */
export function isWritten(node: Node): boolean {
  const holder = parentOf(node);
  if (node.kind === "field") return true;
  if (holder?.kind === "call")
    return holder.args.length > 1 && (WRITES.test(nameOf(holder)) || /^header$/i.test(nameOf(holder)));
  return holder?.kind === "index" && isAssignedTo(holder);
}

/** Tested against something, as a client tests the status that it was given. */
export function isCompared(node: Node): boolean {
  let inner = node;
  for (const outer of ancestorsOf(node).slice(0, 3)) {
    if (outer.kind === "operation" && COMPARISON.test(outer.operator)) return true;
    if (outer.kind === "case") return outer.patterns.includes(inner);
    if (outer.kind === "call" && /^(?:equals?|EqualFold|includes?|contains|is)\??$/i.test(nameOf(outer))) return true;
    if (outer.kind !== "array" && outer.kind !== "member" && outer.kind !== "operation") return false;
    inner = outer;
  }
  return false;
}

/** The strings, names, keys and numbers in some nodes, outside their callbacks, joined by spaces. */
export function textUnder(roots: Node | readonly Node[]): string {
  const parts: string[] = [];
  const visit = (node: Node): void => {
    if (node.kind === "function") return;
    if (node.kind === "string" || node.kind === "literal") parts.push(String(node.value).slice(0, 200));
    else if (node.kind === "object" && node.type) parts.push(node.type);
    else if ("name" in node) parts.push(node.name);
    eachChild(node, visit);
  };
  for (const root of [roots].flat()) visit(root);
  return parts.join(" ");
}

/** The words of the functions, classes and variables around a node, nearest first, then those of its file's path. */
export function contextOf(node: Node): string {
  const around = ancestorsOf(node).flatMap((outer) => {
    if (outer.kind === "function") return [outer.name ?? "", outer.receiver?.type ?? ""];
    return outer.kind === "class" || outer.kind === "binding" || outer.kind === "field" ? [outer.name] : [];
  });
  return wordsOf([...around, ...codeOf(node).path.split("/").slice(-3)].join(" "));
}
