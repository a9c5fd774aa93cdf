import { changelogs, docFiles } from "../docs/files.ts";
import { type Node, nameOf, type Project, within } from "../kit/index.ts";
import type { Item } from "./contract.ts";

const DEPRECATED = /deprecat/i;
const NAMES_REPLACEMENT =
  /\b(?:use(?! of)|prefer|in favou?r of|(?:replaced|superseded) (?:by|with)|renamed to|switch to)\b/i;
const LONGEST_LINE = 1_000;

/** Whether a release's code, docs or changelog calls the item deprecated. */
export function isCalledDeprecated(release: Project, item: Item): boolean {
  const word =
    item.kind === "option" || item.kind === "export" ? (item.key.at(-1) ?? "") : item.name.replace(/^\S+ /, "");
  // A plain word such as `list` must be marked as code to be the item.
  const spellings = /^[a-z]+$/.test(word)
    ? [`\`${word}\``, `\`${word}(`, `'${word}'`, `"${word}"`, `\`${item.name}\``]
    : [word];
  const saysSo = (line: string) =>
    line.length < LONGEST_LINE &&
    DEPRECATED.test(line) &&
    spellings.some((spelling) => hasWhole(withoutReplacement(line), spelling));
  const files = [...release.get(changelogs), ...release.get(docFiles), ...release.surface("all").files];
  return files.some(
    (path) =>
      release.mentions(path, ["deprecat"]) &&
      release.mentions(path, [word]) &&
      release.text(path)?.split("\n").some(saysSo),
  );
}

/** "`--old` is deprecated; use `--new`" deprecates only the first. */
function withoutReplacement(line: string): string {
  const start = line.search(DEPRECATED);
  const replacement = line.slice(start).search(NAMES_REPLACEMENT);
  return replacement === -1 ? line : line.slice(0, start + replacement);
}

function hasWhole(line: string, word: string): boolean {
  for (let at = line.indexOf(word); at !== -1; at = line.indexOf(word, at + 1)) {
    if (!/[\w-]/.test((line[at - 1] ?? "") + (line[at + word.length] ?? ""))) return true;
  }
  return false;
}

/** Whether a declaration is marked deprecated, or warns of it whenever it is used. */
export function isMarkedDeprecated(node: Node): boolean {
  if (node.kind !== "function" && node.kind !== "class" && node.kind !== "binding") return false;
  if (/@deprecated|^\W{0,9}deprecated|\.\. deprecated::/im.test(node.doc ?? "")) return true;
  if (node.annotations?.some((annotation) => DEPRECATED.test(nameOf(annotation)))) return true;
  if (node.kind === "binding") return DEPRECATED.test(nameOf(node.value));
  if (node.kind === "class")
    return node.members.some(
      (member) => /^(?:__init__|constructor)$/.test(nameOf(member)) && isMarkedDeprecated(member),
    );
  const warnings = node.body.filter((statement) => statement.kind === "call");
  return within(warnings, "name").some(({ name }) => DEPRECATED.test(name));
}
