import {
  type Code,
  enclosing,
  exportedNodes,
  isInside,
  joinPath,
  type Node,
  nameOf,
  type Project,
  receiverOf,
  within,
} from "../../kit/index.ts";
import type { ContractKind, Item } from "../contract.ts";
import { isMarkedDeprecated } from "../deprecation.ts";

const ALL = ["__all__"];
const PRIVATE_MODULE = /(?:^|\/)_(?!_init__\.py$)/;

/** The expressions that make up a module's `__all__`. */
function partsOfAll(code: Code): Node[] {
  const isAll = (node: Node | undefined) => node?.kind === "name" && node.name === "__all__";
  return [
    ...code.all("binding").flatMap(({ name, value }) => (name === "__all__" && value ? [value] : [])),
    ...code.all("assign").flatMap(({ target, value }) => (isAll(target) ? [value] : [])),
    ...code
      .all("call")
      .flatMap((call) => (isAll(receiverOf(call)) && /^(?:append|extend)$/.test(nameOf(call)) ? call.args : [])),
  ];
}

function moduleName(project: Project, path: string): string {
  const parts = path.replace(/(?:\/__init__)?\.py$/, "").split("/");
  const top = parts.findIndex((_, index) => project.has(`${parts.slice(0, index + 1).join("/")}/__init__.py`));
  return parts.slice(top).join(".");
}

function publicModules(project: Project): string[] {
  const { files = [], root = "" } = project.surface("library") ?? {};
  const modules = files.filter((path) => path.endsWith(".py") && !PRIVATE_MODULE.test(path));
  // What lies beside a `src` folder is not installed.
  const installed = modules.filter((path) => isInside(path, joinPath(root, "src")));
  return installed.length > 0 ? installed : modules;
}

function read(release: Project): Item[] {
  if (!release.surface("all").files.some((path) => release.mentions(path, ALL))) return [];
  return publicModules(release).flatMap((path) => {
    const code = release.mentions(path, ALL) ? release.code(path) : undefined;
    if (!code) return [];
    const listed = within(partsOfAll(code), "array").flatMap(({ items }) => items);
    const module = moduleName(release, path);
    return listed.flatMap((node): Item[] =>
      // A name that moves to another module's list keeps its key.
      node.kind === "string"
        ? [{ kind: "export", key: [node.value], name: `${module}.${node.value}`, path, line: node.line }]
        : [],
    );
  });
}

function isGone(item: Item, before: Project, after: Project): boolean {
  const [name = ""] = item.key;
  const module = moduleName(before, item.path);
  if (!after.surface("library")) return false;
  const path = after.surface("all").files.find((file) => file.endsWith(".py") && moduleName(after, file) === module);
  if (!path) return true;
  const code = after.code(path);
  if (!code || code.errors.length > 0) return false;
  const isComputed = partsOfAll(code).some(
    (part) => part.kind !== "array" || part.items.some(({ kind }) => kind !== "string"),
  );
  const isLazy = code.all("function").some((node) => node.name === "__getattr__" && !enclosing(node, "class"));
  const isStillThere = exportedNodes(after, path, name) !== undefined || (isLazy && after.mentions(path, [name]));
  return !isComputed && !isStillThere;
}

export const pythonContract: ContractKind = {
  name: "`__all__` names",
  applies: (project) => project.surface("library")?.language === "python",
  read,
  isGone,
  wasDeprecated: ({ path, key }, before) =>
    exportedNodes(before, path, key[0] ?? "")?.some(isMarkedDeprecated) ?? false,
};
