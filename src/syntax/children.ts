import type { Node } from "./shape.ts";

type Visit = (child: Node) => void;

/** Visits a node's direct children in source order. Every search runs through here, so it allocates nothing. */
export function eachChild(node: Node, visit: Visit): void {
  switch (node.kind) {
    case "name":
    case "string":
      break;
    case "member":
      visit(node.object);
      break;
    case "call":
      visit(node.callee);
      all(node.args, visit);
      break;
    case "binding":
      all(node.annotations, visit);
      if (node.value) visit(node.value);
      all(node.members, visit);
      break;
    case "operation":
      all(node.operands, visit);
      break;
    case "field":
      if (node.key) visit(node.key);
      visit(node.value);
      break;
    case "jump":
      if (node.value) visit(node.value);
      break;
    case "if":
      visit(node.condition);
      all(node.body, visit);
      all(node.otherwise, visit);
      break;
    case "assign":
      visit(node.target);
      visit(node.value);
      break;
    case "function":
      all(node.annotations, visit);
      if (node.receiver) visit(node.receiver);
      all(node.parameters, visit);
      all(node.body, visit);
      break;
    case "template":
      all(node.parts, visit);
      break;
    case "index":
      visit(node.object);
      visit(node.index);
      break;
    case "object":
      all(node.fields, visit);
      break;
    case "array":
      all(node.items, visit);
      break;
    case "class":
      all(node.annotations, visit);
      all(node.members, visit);
      break;
    case "loop":
      all(node.variables, visit);
      if (node.over) visit(node.over);
      if (node.condition) visit(node.condition);
      all(node.body, visit);
      break;
    case "switch":
      if (node.subject) visit(node.subject);
      all(node.cases, visit);
      break;
    case "case":
      all(node.patterns, visit);
      if (node.variable) visit(node.variable);
      all(node.body, visit);
      break;
    case "try":
      all(node.body, visit);
      all(node.handlers, visit);
      break;
    case "block":
      all(node.body, visit);
      break;
  }
}

function all(nodes: readonly Node[] | undefined, visit: Visit): void {
  if (nodes) for (let index = 0; index < nodes.length; index++) visit(nodes[index] as Node);
}
