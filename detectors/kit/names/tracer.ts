import type { Project } from "../../../src/project/api.ts";
import type { Code } from "../../../src/syntax/code.ts";
import type { Node } from "../../../src/syntax/shape.ts";
import type { Meaning } from "./meaning.ts";
import type { Declaration } from "./scope.ts";

/** The steps of name resolution. They call one another through this, so that their files form no cycle. */
export interface Tracer {
  project: Project;
  expression(node: Node): Meaning;
  /** A bare name as seen from a node. */
  name(name: string, at: Node): Meaning;
  member(owner: Meaning, name: string): Meaning;
  declaration(node: Declaration, name: string): Meaning;
  /** The type itself, not an instance of it. */
  type(text: string, at: Node): Meaning;
  module(from: Code, module: string): Meaning;
  /** Runs a step once per subject and key. A step that comes back to itself gets nothing. */
  once(subject: object, key: string, step: () => Meaning | undefined): Meaning | undefined;
}
