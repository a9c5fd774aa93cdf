// In languages without file imports, a name can be declared in any file. Parsing them all to find it would cost
// more than the rest of a scan, so these patterns only choose the files that are worth parsing.
import { extname } from "node:path/posix";
import type { Model, Project } from "../../../src/project/api.ts";
import { memo } from "../../../src/project/memo.ts";
import { goPackageFiles } from "./modules/go.ts";
import { looksLikeProduct, nearestFirst } from "./modules/layout.ts";

interface Family {
  endings: string[];
  /** The last group that matches is the name. */
  declarations: RegExp;
}

const FAMILIES: Family[] = [
  {
    endings: [".java", ".kt"],
    declarations:
      /\b(?:class|interface|enum|record|object) (?!class )(\w+)|^(?:\w{1,9} ){0,3}(?:fun|val|var|typealias) (?:<[^>\n]{1,80}> )?(?:[\w<>?]{1,80}\.)?(\w+)/gm,
  },
  { endings: [".cs"], declarations: /\b(?:class|interface|enum|struct|record) (?!class |struct )(\w+)/g },
  {
    endings: [".swift"],
    declarations:
      /\b(?:class|struct|enum|protocol|actor|extension|typealias) (\w+)|^(?:\w{1,12} )?(?:func|let|var) (\w+)/gm,
  },
  {
    endings: [".rb"],
    declarations: /\b(?:class|module) (?:\w{1,80}::){0,6}(\w+)|^def (\w+)|^[ \t]{0,8}([A-Z]\w{0,80}) {1,40}=/gm,
  },
  { endings: [".php"], declarations: /\b(?:class|interface|trait|enum) (\w+)|^ {0,4}function (\w+)/gm },
  {
    endings: [".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".hh"],
    // The first choice passes over `struct client *c` and `sizeof(struct client)`, which only use the type.
    declarations:
      /\b(?<!typedef )struct \w{1,80}(?= ?[*)])|\b(?:class|struct|namespace) (?:[A-Z_]{1,40} )?(\w+)|^# {0,8}define (\w+)|^(?:\w[\w:<>*& ]{0,120}[ *&])?(\w{1,80})(?:::~?\w{1,80})? ?[([=]/gm,
  },
];

const GO_DECLARATIONS =
  /^(?:func (?:\([^)\n]{1,120}\) )?|type |var |const )(\w+)|^(?:var|const|type) \(\n(?:(?!(?:var|const|type) \().*\n){0,2000}?\)/gm;

const familyFor = (path: string) => FAMILIES.find(({ endings }) => endings.includes(extname(path)));

function namesDeclaredIn(text: string, path: string): Set<string> {
  const matches = text.matchAll(familyFor(path)?.declarations ?? GO_DECLARATIONS);
  const grouped = (group: string) => group.match(/(?<=^\t|, )\w+/gm) ?? [];
  return new Set([...matches].flatMap(([all, ...names]) => names.findLast(Boolean) ?? grouped(all)));
}

const indexes: Model<Map<string, Map<string, string[]>>> = () => new Map();

function indexOf(project: Project, paths: string[]): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const path of paths) {
    for (const name of project.derive(path, namesDeclaredIn) ?? []) memo(index, name, () => []).push(path);
  }
  return index;
}

/** The files that may declare a name which `from` can use without importing a file, nearest first. */
export function filesDeclaring(project: Project, from: string, name: string): string[] {
  const endings = familyFor(from)?.endings;
  if (!endings) return [];
  // Tests are often half the code, and product code never means them.
  const isProduct = looksLikeProduct(from);
  const isVisible = (path: string) => endings.includes(extname(path)) && (!isProduct || looksLikeProduct(path));
  const index = memo(project.get(indexes), `${endings} ${isProduct}`, () =>
    indexOf(project, project.paths.filter(isVisible)),
  );
  return nearestFirst(from, index.get(name) ?? []);
}

const goIndexes: Model<Map<string, Map<string, string[]>>> = () => new Map();

/** The files of a Go package that may declare a name. */
export function goFilesDeclaring(project: Project, folder: string, name: string): string[] {
  return memo(project.get(goIndexes), folder, () => indexOf(project, goPackageFiles(project, folder))).get(name) ?? [];
}

/** Whether a Go file may declare a function, method, type, variable or constant of this name. */
export function goFileDeclares(project: Project, path: string, name: string): boolean {
  return project.derive(path, namesDeclaredIn)?.has(name) ?? false;
}
