import { type BindingNode, type ClassNode, type Code, codeOf, type FunctionNode, parentOf } from "../kit/index.ts";

export type Declaration = BindingNode | FunctionNode | ClassNode;

const HIDING_MODIFIER = /^(?:private|fileprivate|internal|protected|pub\(crate\))$/;

/** Whether a declaration's own name and modifiers let other packages use it. */
export function isPublic(declaration: Declaration): boolean {
  const { name = "", modifiers = [] } = declaration;
  if (name === "" || modifiers.some((modifier) => HIDING_MODIFIER.test(modifier))) return false;
  const { language, path } = codeOf(declaration);
  const parent = parentOf(declaration);
  const isInInterface = parent?.kind === "class" && parent.flavor === "interface";
  if (language === "go") return /^[A-Z]/.test(name) && !path.includes("internal/");
  if (language === "rust") return modifiers.includes("export") || isInInterface;
  if (/^(?:java|csharp|swift)$/.test(language)) return modifiers.includes("public") || modifiers.includes("open") || isInInterface;
  if (language === "c") return !modifiers.includes("static");
  return !/^[_#]/.test(name) || name === "__init__";
}

/** The public types, functions and fields of a file, without what is local to a function. */
export function publicDeclarations(code: Code): Declaration[] {
  const isOffered = (node: Declaration): boolean => {
    const parent = parentOf(node);
    if (parent?.kind === "class") return isPublic(node) && (parent.flavor === "extension" || parent.flavor === "module" || isOffered(parent));
    return parent === undefined && isPublic(node);
  };
  return [...code.all("class"), ...code.all("function"), ...code.all("binding")].filter(isOffered);
}
