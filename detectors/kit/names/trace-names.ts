import { type Code, codeOf } from "../../../src/syntax/code.ts";
import { ancestorsOf, enclosing } from "../../../src/syntax/nodes.ts";
import type { ClassNode, Node } from "../../../src/syntax/shape.ts";
import { folderOf } from "../paths.ts";
import { filesDeclaring } from "./declared-names.ts";
import { locateModule } from "./imports.ts";
import { firstResolved, instanceOf, type Meaning, unresolved } from "./meaning.ts";
import { goPackageFiles } from "./modules/go.ts";
import { declarationInForce, scopeOf } from "./scope.ts";
import { declaredAnywhereIn, exportedBy, ownMember } from "./trace-members.ts";
import type { Tracer } from "./tracer.ts";

/** Languages in which a method sees its class's members by their bare names. */
const IMPLICIT_THIS = new Set(["java", "kotlin", "csharp", "swift", "ruby", "cpp", "c"]);
const MOST_CANDIDATES = 4;
const MOST_NAMESAKES = 12;

export function traceName(tracer: Tracer, name: string, at: Node): Meaning {
  if (name === "") return unresolved("");
  if (name === "this") return traceThis(tracer, at);
  const code = codeOf(at);
  for (const outer of ancestorsOf(at)) {
    if (outer.kind === "function" || (outer.kind === "class" && outer.flavor === "module")) {
      const declaration = declarationInForce(scopeOf(outer), name, at);
      if (declaration) return tracer.declaration(declaration, name);
    }
    const type = IMPLICIT_THIS.has(code.language) ? typeAround(tracer, outer) : undefined;
    const member = type && ownMember(tracer, type, name);
    if (member) return member;
  }
  const declaration = declarationInForce(scopeOf(code), name, at);
  if (declaration) return tracer.declaration(declaration, name);
  return tracer.once(code, `global ${name}`, () => traceBeyondFile(tracer, code, name)) ?? { origin: name };
}

function traceBeyondFile(tracer: Tracer, code: Code, name: string): Meaning | undefined {
  const { project } = tracer;
  if (code.language === "go") return exportedBy(tracer, goPackageFiles(project, folderOf(code.path)), name);
  if (code.language === "rust" && locateModule(project, code, name)) return tracer.module(code, name);
  if (code.language === "rust" || code.language === "python") return exportedBy(tracer, [code.path], name);
  return firstResolved(filesDeclaring(project, code.path, name).slice(0, MOST_CANDIDATES), (file) =>
    declaredAnywhereIn(tracer, file, name),
  );
}

/** The class whose members a class body, an extension or a method declared apart can see. */
function typeAround(tracer: Tracer, node: Node): ClassNode | undefined {
  if (node.kind === "class" && node.flavor !== "extension") return node;
  const named = node.kind === "class" ? node.name : node.kind === "function" ? node.receiver?.type : undefined;
  const { value } = named ? tracer.type(named, node) : unresolved("");
  if (value?.kind === "class") return value;
  return node.kind === "class" ? node : undefined;
}

function traceThis(tracer: Tracer, at: Node): Meaning {
  const method = ancestorsOf(at).find((outer) => outer.kind === "function" && outer.receiver?.name === "this");
  if (method?.kind === "function" && method.receiver?.type)
    return instanceOf(tracer.type(method.receiver.type, method));
  const type = enclosing(at, "class");
  if (!type) return unresolved("this");
  if (type.flavor === "extension") return instanceOf(tracer.type(type.name, type));
  return { origin: `#${type.name}()`, instanceOf: type };
}

/** `A::B::C` may be declared with any part of that path in its own name, and its outer modules nowhere. */
export function rubyClassAt({ project }: Tracer, path: string[], at: Node): ClassNode | undefined {
  const fullName = (type: ClassNode) =>
    [type, ...ancestorsOf(type)].reduce(
      (inner, outer) => (outer.kind === "class" ? `::${outer.name}${inner}` : inner),
      "",
    );
  for (const file of filesDeclaring(project, codeOf(at).path, path.at(-1) ?? "").slice(0, MOST_NAMESAKES)) {
    const types = project.code(file)?.all("class") ?? [];
    const found = types.find((type) => type.flavor === "class" && fullName(type).endsWith(`::${path.join("::")}`));
    if (found) return found;
  }
  return undefined;
}
