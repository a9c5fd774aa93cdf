import type { ClassNode, Node } from "../../../src/syntax/shape.ts";

/** What an expression stands for, as far as that is known without running anything. */
export interface Meaning {
  /** See `originOf`. */
  origin: string;
  /** The project's declarations that it names. */
  definitions?: Node[];
  /** The expression, function or class that it holds. */
  value?: Node;
  /** The value is only a default, or one of several that it can hold. */
  varies?: boolean;
  instanceOf?: ClassNode;
  /** The files of the project module that it is. */
  files?: string[];
}

export const unresolved = (name: string): Meaning => ({ origin: `?${name}` });

export const isResolved = ({ origin }: Meaning): boolean => !origin.startsWith("?");

export const isOutside = ({ origin }: Meaning): boolean => !/^[?#]/.test(origin);

export function ownDeclaration(node: Node & { name?: string }, overloads: Node[] = [node]): Meaning {
  return { origin: `#${node.name ?? ""}`, definitions: overloads, value: node };
}

export function instanceOf(type: Meaning): Meaning {
  return { origin: `${type.origin}()`, instanceOf: type.value?.kind === "class" ? type.value : undefined };
}

/** The first that is resolved. Later sources run only when needed. */
export function firstResolved<Item>(
  items: readonly Item[],
  resolve: (item: Item) => Meaning | undefined,
): Meaning | undefined {
  for (const item of items) {
    const meaning = resolve(item);
    if (meaning && isResolved(meaning)) return meaning;
  }
  return undefined;
}
