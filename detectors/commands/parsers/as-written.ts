// For adapters that read declarations as they are written, and leave only single values to the resolver.
import {
  type CallNode,
  type ClassNode,
  constantOf,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  type ObjectNode,
  type Project,
  parentOf,
  typeNamed,
  within,
} from "../../kit/index.ts";
import type { Resolver } from "../adapter.ts";
import { helpOf } from "../resolver/reading.ts";
import type { Value } from "../resolver/values.ts";

const MOST_ANCESTORS = 10;

export const isTrue = (node: Node | undefined): boolean => node?.kind === "literal" && node.value === true;

/** A list's items, or a lone expression as a list of one. */
export function listed(project: Project, node: Node | undefined): Node[] {
  const value = node && heldBy(project, node);
  if (value?.kind === "call" && /^(?:arrayOf|listOf|asList|of)$/.test(nameOf(value))) return value.args;
  return value?.kind === "array" ? value.items : node ? [node] : [];
}

export function textsAt(project: Project, node: Node | undefined): string[] {
  return listed(project, node).flatMap((item) => constantOf(project, item) ?? []);
}

/** Help as a draft takes it: null where none is given. It may be several lines, or wrapped in a translation call. */
export function helpAt(resolver: Resolver, node: Node | undefined): Value {
  if (!node || node.kind === "literal") return null;
  const lines = textsAt(resolver.project, node);
  if (lines.length > 0) return lines.join(" ");
  const wrapped = node.kind === "call" ? within(node.args, "string").at(0)?.value : undefined;
  return wrapped ?? helpOf(resolver.valueOf(node));
}

/** An argument by position, or else by name. */
export function givenAt(call: CallNode | ObjectNode, position: number, ...names: string[]): Node | undefined {
  const given = (call.kind === "call" ? call.args : call.fields)[position];
  return given && given.kind !== "field" ? given : fieldOf(call, ...names);
}

/** A class and the project's classes that it extends, nearest first. */
export function lineageOf(project: Project, type: ClassNode): ClassNode[] {
  const lineage = new Set([type]);
  for (const each of lineage) {
    const parents = lineage.size < MOST_ANCESTORS ? each.bases : [];
    for (const parent of parents.flatMap((base) => typeNamed(project, base, each) ?? [])) lineage.add(parent);
  }
  return [...lineage];
}

/** The members of a class and then of those that it extends. */
export const allMembersOf = (project: Project, type: ClassNode): Node[] =>
  lineageOf(project, type).flatMap(({ members }) => members);

/** The value of the first field of that name that has one. */
export function fieldValueIn(members: Node[], name: string): Node | undefined {
  return members.flatMap((member) => (member.kind === "binding" && member.name === name && member.value) || [])[0];
}

/** The calls that are made on a call's result, one after another. */
export function linksAfter(call: CallNode): CallNode[] {
  const member = parentOf(call);
  const next = member?.kind === "member" ? parentOf(member) : undefined;
  return next?.kind === "call" && next.callee === member ? [next, ...linksAfter(next)] : [];
}

export function extendsAny(project: Project, type: ClassNode, base: RegExp): boolean {
  return lineageOf(project, type).some(({ bases }) => bases.some((written) => base.test(written)));
}

export function methodsNamed(members: Node[], name: RegExp): Node[] {
  return members.filter((member) => member.kind === "function" && name.test(member.name ?? ""));
}
