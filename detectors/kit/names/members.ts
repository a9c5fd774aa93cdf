import type { Model, Project } from "../../../src/project/api.ts";
import { memo } from "../../../src/project/memo.ts";
import { type Code, codeOf } from "../../../src/syntax/code.ts";
import { within } from "../../../src/syntax/nodes.ts";
import type { AssignNode, ClassNode, FunctionNode, Node } from "../../../src/syntax/shape.ts";
import { groupBy } from "../groups.ts";
import { folderOf } from "../paths.ts";
import { filesDeclaring, goFilesDeclaring } from "./declared-names.ts";
import { goPackageFiles } from "./modules/go.ts";

const WRAPPERS =
  /^(?:Promise|Result|Option|Optional|Box|Arc|Rc|Task|ValueTask|Annotated|Final|(?:std::)?(?:unique|shared)_ptr)[<[]/;
const QUALIFIERS = /^(?:[\s*&?:(\\"]|'\w+ |(?:mut|const|dyn|impl|struct|readonly|some|any|inout) )+/;
const MOST_PARTS = 40;

/** The dotted name at the heart of a type as written: `gin.Engine` for `*gin.Engine`, `App` for `Promise<App>`. */
export function typePath(type: string): string[] {
  const bare = type.replace(QUALIFIERS, "");
  const wrapper = WRAPPERS.exec(bare);
  if (wrapper) return typePath(bare.slice(wrapper[0].length));
  const name = /^[\w$.:\\]*/.exec(bare)?.[0] ?? "";
  return bare.startsWith("[]", name.length) ? [] : name.split(/::|[.\\]/).filter(Boolean);
}

const lastName = (type: string | undefined) => typePath(type ?? "").at(-1);

/** A file's types and methods by the name of the type. Releases share the nodes of their unchanged files. */
interface Parts {
  types: Map<string, ClassNode[]>;
  methods: Map<string, FunctionNode[]>;
}

const knownParts = new WeakMap<Code, Parts>();

const partsIn = (code: Code): Parts =>
  memo(knownParts, code, () => ({
    types: groupBy(code.all("class"), ({ name }) => lastName(name)),
    methods: groupBy(code.all("function"), ({ receiver }) => receiver && lastName(receiver.type)),
  }));

/** A type's members with those declared apart from it: Go methods, Rust impls, extensions, partial and reopened classes. */
export function membersOf(project: Project, type: ClassNode, named?: string): Node[] {
  const { path, language } = codeOf(type);
  const name = lastName(type.name) ?? "";
  const isSplit =
    language === "csharp"
      ? type.modifiers?.includes("partial")
      : ["rust", "swift", "ruby", "cpp", "c", "go"].includes(language);
  if (!isSplit) return type.members;
  const [typeWords, memberWords] = [[name], [named ?? ""]];
  const inGoPackage = (folder: string) =>
    named ? goFilesDeclaring(project, folder, named) : goPackageFiles(project, folder);
  const others =
    language === "go"
      ? inGoPackage(folderOf(path))
      : filesDeclaring(project, path, name).filter((file) => !named || project.mentions(file, memberWords));
  const files = new Set([path, ...others.filter((file) => project.mentions(file, typeWords)).slice(0, MOST_PARTS)]);
  const apart = [...files].flatMap((file) => {
    const code = project.code(file);
    const declared = code && partsIn(code);
    const parts = (language !== "go" && declared?.types.get(name)?.filter((part) => part !== type)) || [];
    const methods = declared?.methods.get(name) ?? [];
    return [...parts.flatMap(({ members }) => members), ...methods];
  });
  return [...type.members, ...apart];
}

const fieldAssignments: Model<Map<ClassNode, Map<string, AssignNode[]>>> = () => new Map();

/** The assignments to `this.name` in a class's own methods. */
export function assignmentsToField(project: Project, type: ClassNode, name: string): AssignNode[] {
  const byName = memo(project.get(fieldAssignments), type, () => {
    const assignments = new Map<string, AssignNode[]>();
    for (const node of within(type.members, "assign")) {
      const { target } = node;
      if (target.kind !== "member" || target.object.kind !== "name" || target.object.name !== "this") continue;
      memo(assignments, target.name, () => []).push(node);
    }
    return assignments;
  });
  return byName.get(name) ?? [];
}
