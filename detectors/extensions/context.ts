import { ancestorsOf, codeOf, type Node, nameOf, within, wordsOf } from "../kit/index.ts";

/** What projects call the things that extend them. */
export const EXTENSION = /\b(?:plugins?|plug ins?|extensions?|addons?|add ons?|hooks?)\b/;
export const EXTENSION_TRIGGERS = ["plugin", "extension", "addon", "hook"];

/** "Extension" and "hook" often mean something else. */
const OTHER_SENSE =
  /\b(?:(?:file|image|video|media|path|name|mime|browser|chrome|x509|tls|grpc|supported|allowed|valid|by|with|has|without) extensions?|(?:web|git|keyboard|mouse|window) hooks?|use \w+ hook)\b/g;

export function namesExtension(text: string): boolean {
  return EXTENSION.test(wordsOf(text).replace(OTHER_SENSE, ""));
}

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

/** The identifiers and short strings of an expression. */
export function wordsIn(nodes: Node | readonly Node[]): string {
  const names = [...within(nodes, "name"), ...within(nodes, "member")].map(({ name }) => name);
  const strings = within(nodes, "string").flatMap(({ value }) => (value.length < 80 ? [value] : []));
  return wordsOf([...names, ...strings].join(" "));
}

/** A C# or Swift `extension`, a React hook or a file's ending can fill a path too, so a path must say "plugin". */
export function isInPluginCode(node: Node): boolean {
  const { path, language } = codeOf(node);
  const isLanguageTerm = ["csharp", "swift", "kotlin"].includes(language);
  return (
    /plugin|add-?on/i.test(path) || (!isLanguageTerm && /(?:^|\/)extensions?(?:\/|\.|_?manager|_?loader)/i.test(path))
  );
}
