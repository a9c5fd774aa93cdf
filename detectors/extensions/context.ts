import { ancestorsOf, codeOf, type Node, nameOf, within } from "../kit/index.ts";
import { PLUGINS, sensesOf } from "./vocabulary.ts";

const LONGEST_NAME = 80;
export const PLUGIN_PATH = /plug-?in|add-?on/i;
const EXTENSION_PATH = /(?:^|\/)extensions?(?:\/|\.|_?manager|_?loader)/i;
/** In these, an extension is a construct of the language. */
const HAS_EXTENSION_METHODS = ["csharp", "swift", "kotlin"];

/** The names of the functions and types around a node, nearest first. */
export function namesAround(node: Node): string[] {
  return ancestorsOf(node).flatMap((outer) => {
    if (outer.kind === "function") return [outer.name ?? "", outer.receiver?.type ?? ""].filter(Boolean);
    const isNamed =
      (outer.kind === "class" && outer.flavor !== "module") ||
      (outer.kind === "binding" && outer.value?.kind === "function");
    return isNamed ? [nameOf(outer)] : [];
  });
}

/** The words of the nearest of those names. */
export const scopeWordsOf = (node: Node) => sensesOf(namesAround(node)[0] ?? "");

/** The words of an expression's identifiers and short strings. */
export function wordsIn(nodes: Node | readonly Node[]): string {
  const names = [...within(nodes, "name"), ...within(nodes, "member")].map(({ name }) => name);
  const strings = within(nodes, "string").flatMap(({ value }) => (value.length < LONGEST_NAME ? [value] : []));
  return [...names, ...strings].map((name) => sensesOf(name)).join(" , ");
}

export function isInPluginFile(node: Node): boolean {
  const { path, language } = codeOf(node);
  return PLUGIN_PATH.test(path) || (!HAS_EXTENSION_METHODS.includes(language) && EXTENSION_PATH.test(path));
}

/** Whether the names around a node, or its file's, say that it is about plugins. */
export function isAboutPlugins(node: Node): boolean {
  const isLanguageTerm = (name: string) =>
    HAS_EXTENSION_METHODS.includes(codeOf(node).language) && /^[A-Z]\w{0,60}Extensions?$/.test(name);
  return (
    isInPluginFile(node) || namesAround(node).some((name) => !isLanguageTerm(name) && PLUGINS.areIn(sensesOf(name)))
  );
}
