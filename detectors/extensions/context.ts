import { grammarFor } from "../../grammars/index.ts";
import { projectFiles } from "../files/roles.ts";
import { ancestorsOf, codeOf, fileNameOf, type Model, type Node, nameOf, within, wordsOf } from "../kit/index.ts";
import { PARTS, PLUGIN_TRIGGERS, PLUGINS, sensesOf, Words } from "./vocabulary.ts";

const LONGEST_NAME = 80;
const MANY_FILES = 20;
/** Support for tests is shipped with some products, and extends nothing. */
const TEST_SUPPORT = new Words("test, testing, testutil, testkit, mock, httpmock, fake, stub, fixture");
const PLUGIN_PATH = /plug-?in|add-?on/i;
const PLUGIN_MANAGER_PATH = /(?:plugin|extension|addon)s?[/_.-]?(?:manager|loader|finder)/i;
const EXTENSION_PATH = /(?:^|\/)extensions?(?:\/|\.|_?manager|_?loader)/i;
/** In these, an extension is a construct of the language. */
const HAS_EXTENSION_METHODS = ["csharp", "swift", "kotlin"];

/** Tools for the authors of plugins are kept here, and the loader elsewhere. */
const TOOL_FOLDER = /^(?:bin|scripts?|tools?)\//;
const SERVED_FOLDER = /(?:^|\/)(?:static|wwwroot)\//;
/** What adds the product to an editor or shell. */
const INTEGRATION = /\.(?:vim|el|fish|zsh|bash|nu|elv)$/;

/** The product's sources, those named after plugins first, then the shallowest. */
export const searchedFiles: Model<string[]> = (project) => {
  const { files, language } = project.surface("all");
  // Beside another language, plain scripts are a page's, and mostly copies of libraries.
  const isPageScript = (path: string) =>
    path.endsWith(".js") && (!/script$/.test(language) || SERVED_FOLDER.test(path));
  // A few scripts in a language without a grammar can change the answer only if they speak of extensions.
  const isAside = (path: string) =>
    !grammarFor(path) &&
    project.get(projectFiles).get(path)?.language !== language &&
    !project.mentions(path, PLUGIN_TRIGGERS);
  // What is too big to read is a table or a generated client, unless its name says otherwise.
  const isBulk = (path: string) =>
    files.length >= MANY_FILES && !project.isReadable(path) && !PARTS.areIn(sensesOf(fileNameOf(path)));
  const rankOf = (path: string) =>
    path.split("/").length -
    (PLUGIN_PATH.test(path) && !TOOL_FOLDER.test(path) ? 100 : 0) -
    (PLUGIN_MANAGER_PATH.test(path) ? 100 : 0);
  return files
    .filter((path) => !INTEGRATION.test(path) && !isPageScript(path))
    .filter((path) => !isAside(path) && !isBulk(path))
    .filter((path) => !TEST_SUPPORT.areIn(wordsOf(path.split("/").slice(-2).join(" "))))
    .map((path) => ({ path, rank: rankOf(path) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ path }) => path);
};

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
