import type { Project } from "../../src/project/api.ts";
import type { Evidence } from "../../src/report/schema.ts";
import { codeOf } from "../../src/syntax/code.ts";
import type { Node } from "../../src/syntax/shape.ts";

/** Cites nodes, or findings that have one: all of them, or the first `most`. */
export function citeEach(project: Project, places: readonly (Node | { node: Node })[], most?: number): Evidence[] {
  return places.slice(0, most).map((place) => project.cite("node" in place ? place.node : place));
}

/** Cites the first line from a node's start that holds some text, or else the node's own line. */
export function citeTextFrom(project: Project, node: Node, text: string): Evidence {
  const { path } = codeOf(node);
  const lines = text ? (project.text(path)?.split("\n") ?? []) : [];
  const offset = lines.slice(node.line - 1).findIndex((line) => line.includes(text));
  return project.citeLine(path, node.line + Math.max(0, offset));
}
