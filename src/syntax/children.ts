import type { Node } from "./shape.ts";

type Slot = Node | readonly Node[] | undefined;

function slotsOf(node: Node): Slot[] {
  switch (node.kind) {
    case "string":
    case "literal":
    case "name":
    case "import":
      return [];
    case "template":
      return [node.parts];
    case "member":
      return [node.object];
    case "index":
      return [node.object, node.index];
    case "call":
      return [node.callee, node.args];
    case "field":
      return [node.key, node.value];
    case "object":
      return [node.fields];
    case "array":
      return [node.items];
    case "operation":
      return [node.operands];
    case "binding":
      return [node.annotations, node.value, node.members];
    case "assign":
      return [node.target, node.value];
    case "function":
      return [node.annotations, node.receiver, node.parameters, node.body];
    case "class":
      return [node.annotations, node.members];
    case "if":
      return [node.condition, node.body, node.otherwise];
    case "loop":
      return [node.variables, node.over, node.condition, node.body];
    case "switch":
      return [node.subject, node.cases];
    case "case":
      return [node.patterns, node.variable, node.body];
    case "try":
      return [node.body, node.handlers];
    case "jump":
      return [node.value];
    case "block":
      return [node.body];
  }
}

/** Visits a node's direct children in source order. */
export function eachChild(node: Node, visit: (child: Node) => void): void {
  for (const slot of slotsOf(node)) {
    if (slot === undefined) continue;
    if ("kind" in slot) visit(slot);
    else for (const child of slot) visit(child);
  }
}
