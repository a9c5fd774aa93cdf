import { eachChild } from "./children.ts";
import type { Node, NodeOf, Shape } from "./shape.ts";

// String keys, not symbols: a plugin may bring its own copy of this module.
type Linked = Node & { parent?: Node; code?: Code };

/** One file's shape, with its nodes linked to their parents and listed by kind. */
export class Code {
  readonly path: string;
  readonly language: string;
  readonly body: Node[];
  readonly errors: Shape["errors"];
  /** Declarations that only a test build compiles. Nothing inside them is listed by `all`. */
  readonly inlineTests: Node[] = [];
  readonly #byKind = new Map<Node["kind"], Node[]>();

  constructor(path: string, language: string, shape: Shape) {
    this.path = path;
    this.language = language;
    this.errors = shape.errors;
    this.body = shape.body.filter((node) => !isTestOnly(node));
    let parent: Node | undefined;
    let isInTest = false;
    const link = (node: Linked): void => {
      node.parent = parent;
      node.code = this;
      const opensTest = !isInTest && isTestOnly(node);
      if (opensTest) {
        this.inlineTests.push(node);
        isInTest = true;
      } else if (!isInTest) {
        const listed = this.#byKind.get(node.kind);
        if (listed) listed.push(node);
        else this.#byKind.set(node.kind, [node]);
      }
      const outer = parent;
      parent = node;
      eachChild(node, link);
      parent = outer;
      if (opensTest) isInTest = false;
    };
    shape.body.forEach(link);
  }

  /** Every node of one kind, outermost first. */
  all<Kind extends Node["kind"]>(kind: Kind): readonly NodeOf<Kind>[] {
    return (this.#byKind.get(kind) ?? []) as NodeOf<Kind>[];
  }
}

function isTestOnly(node: Node): boolean {
  const declares = node.kind === "function" || node.kind === "class" || node.kind === "binding";
  return declares && node.modifiers?.includes("test") === true;
}

export function parentOf(node: Node): Node | undefined {
  return (node as Linked).parent;
}

/** The file that a node stands in. */
export function codeOf(node: Node): Code {
  const { code } = node as Linked;
  if (!code) throw new Error(`a ${node.kind} node belongs to no file`);
  return code;
}
