import {
  type BindingNode,
  type ClassNode,
  type Code,
  codeOf,
  type FunctionNode,
  memo,
  nameOf,
  parentOf,
} from "../kit/index.ts";

export type Declaration = BindingNode | FunctionNode | ClassNode;

const HIDING_MODIFIER = /^(?:private|fileprivate|internal|protected|pub\(crate\))$/;

/** Whether a declaration's own name and modifiers let other packages use it. */
export function isPublic(declaration: Declaration): boolean {
  const { name = "", modifiers = [] } = declaration;
  if (name === "" || modifiers.some((modifier) => HIDING_MODIFIER.test(modifier))) return false;
  const { language, path } = codeOf(declaration);
  const parent = parentOf(declaration);
  const isInInterface = parent?.kind === "class" && parent.flavor === "interface";
  if (path.includes("/internal/") || path.startsWith("internal/")) return false;
  const receiver = declaration.kind === "function" ? declaration.receiver?.type?.replace("*", "") : undefined;
  if (language === "go") return /^[A-Z]/.test(name) && /^[A-Z]/.test(receiver ?? name);
  if (language === "rust") return modifiers.includes("export") || isInInterface;
  if (/^(?:java|csharp|swift)$/.test(language))
    return modifiers.includes("public") || modifiers.includes("open") || isInInterface;
  if (language === "c") return !modifiers.includes("static");
  return !/^[_#]/.test(name) || name === "__init__";
}

function isOffered(node: Declaration): boolean {
  const around = parentOf(node);
  // Ruby's `class << self` leaves a block between a class and its methods.
  const parent = around?.kind === "block" ? parentOf(around) : around;
  if ((parent && parent.kind !== "class") || !isPublic(node)) return false;
  return !parent || parent.flavor === "extension" || parent.flavor === "module" || isOffered(parent);
}

const knownDeclarations = new WeakMap<Code, Declaration[]>();

/** The public types, functions and fields of a file, without what is local to a function. */
export function publicDeclarations(code: Code): readonly Declaration[] {
  return memo(knownDeclarations, code, () => {
    const types = code.all("class").filter(({ flavor }) => flavor !== "module");
    return [...types, ...code.all("function"), ...code.all("binding")].filter(isOffered);
  });
}

const MAKES_SETTERS = /^(?:TypedBuilder|Builder|SuperBuilder|Setters?|Data|WithSetters)$/;

/** The fields of public types whose setters a macro or an annotation processor writes. */
export function builtFields(code: Code): BindingNode[] {
  const isBuilt = ({ annotations = [] }: ClassNode) =>
    annotations.flatMap((mark) => [mark, ...mark.args]).some((mark) => MAKES_SETTERS.test(nameOf(mark)));
  return code
    .all("class")
    .filter((type) => isBuilt(type) && isPublic(type))
    .flatMap(({ members }) => members.filter((member) => member.kind === "binding"))
    .filter(({ modifiers }) => !modifiers?.includes("static"));
}
