import type { Model, Project } from "../../../../src/project/api.ts";
import { memo } from "../../../../src/project/memo.ts";
import { asText, asTexts, entriesOf, pick } from "../../data.ts";
import { folderOf, joinPath } from "../../paths.ts";
import { filesNamed, looksLikeProduct, nearestAbove } from "./layout.ts";

const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte"];
const EXTENDS_DEPTH = 4;

/** A source file by the rules that Node, TypeScript and bundlers share. */
function scriptAt(project: Project, target: string): string | undefined {
  const stem = target.replace(/\.[cm]?jsx?$/, "");
  if (project.has(target) && /\.\w{1,6}$/.test(target)) return target;
  for (const base of [stem, joinPath(target, "index")]) {
    const ending = ENDINGS.find((candidate) => project.has(base + candidate));
    if (ending) return base + ending;
  }
  return undefined;
}

export function locateScript(project: Project, from: string, specifier: string): string | undefined {
  if (specifier.startsWith(".")) return scriptAt(project, joinPath(folderOf(from), specifier));
  if (specifier.startsWith("node:")) return undefined;
  const targets = [...aliasTargets(project, from, specifier), ...workspaceTargets(project, specifier)];
  return targets.map((target) => scriptAt(project, target)).find(Boolean);
}

type Alias = [pattern: string, target: string];

const aliasesByFolder: Model<Map<string, Alias[]>> = () => new Map();

function aliasTargets(project: Project, from: string, specifier: string): string[] {
  const aliases = memo(project.get(aliasesByFolder), folderOf(from), () => aliasesOf(project, from));
  return aliases.flatMap(([pattern, target]) => {
    const [head = "", tail] = pattern.split("*");
    if (tail === undefined) return specifier === head ? [target] : [];
    const matches = specifier.startsWith(head) && specifier.endsWith(tail);
    return matches ? [target.replace("*", () => specifier.slice(head.length, specifier.length - tail.length))] : [];
  });
}

function aliasesOf(project: Project, from: string): Alias[] {
  const config = nearestAbove(project, from, "tsconfig.json", "jsconfig.json");
  const manifest = nearestAbove(project, from, "package.json");
  const root = folderOf(manifest ?? "");
  const imports = entriesOf(pick(manifest && project.data(manifest), "imports")).flatMap(([pattern, target]) =>
    asTexts(pick(target, "default") ?? target).map((path): Alias => [pattern, joinPath(root, path)]),
  );
  // Bundler configuration is code, so its customary aliases are assumed.
  const sourceFolder = /^(?:.{0,300}\/)?src(?=\/)/.exec(from)?.[0] ?? root;
  const customary = ["@/*", "~/*"].flatMap((pattern) =>
    [sourceFolder, root].map((base): Alias => [pattern, joinPath(base, "*")]),
  );
  return [
    ...(config ? configuredAliases(project, config, 0) : []),
    ...imports,
    ...customary,
    ["$lib/*", joinPath(root, "src/lib/*")],
  ];
}

function configuredAliases(project: Project, config: string, depth: number): Alias[] {
  const data = project.data(config, "json");
  const baseUrl = asText(pick(data, "compilerOptions", "baseUrl"));
  const base = joinPath(folderOf(config), baseUrl ?? "");
  const own = entriesOf(pick(data, "compilerOptions", "paths")).flatMap(([pattern, targets]) =>
    asTexts(targets).map((target): Alias => [pattern, joinPath(base, target)]),
  );
  const parents = asTexts(pick(data, "extends"))
    .slice(0, EXTENDS_DEPTH)
    .map((parent) => joinPath(folderOf(config), parent.replace(/(?:\.json)?$/, ".json")))
    .filter((parent) => depth < EXTENDS_DEPTH && project.has(parent));
  const fromBase: Alias[] = baseUrl === undefined ? [] : [["*", joinPath(base, "*")]];
  return [...own, ...fromBase, ...parents.flatMap((parent) => configuredAliases(project, parent, depth + 1))];
}

const manifestsByName: Model<Map<string | undefined, string>> = (project) =>
  new Map(
    filesNamed(project, "package.json")
      .filter(looksLikeProduct)
      .map((manifest) => [asText(pick(project.data(manifest), "name")), manifest]),
  );

function workspaceTargets(project: Project, specifier: string): string[] {
  const parts = specifier.split("/");
  const name = parts.splice(0, specifier.startsWith("@") ? 2 : 1).join("/");
  const manifest = project.get(manifestsByName).get(name);
  if (!manifest) return [];
  const root = folderOf(manifest);
  const main = parts.length === 0 ? asTexts(pick(project.data(manifest), "main")) : [];
  return [joinPath(root, "src", ...parts), ...main.map((path) => joinPath(root, path)), joinPath(root, ...parts)];
}
