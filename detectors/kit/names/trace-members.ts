import { type Code, parentOf } from "../../../src/syntax/code.ts";
import { dotted, fieldOf, nameOf } from "../../../src/syntax/nodes.ts";
import type { ClassNode, Node } from "../../../src/syntax/shape.ts";
import { goFileDeclares } from "./declared-names.ts";
import { locateModule, submoduleOf } from "./imports.ts";
import {
  firstResolved,
  instanceOf,
  isOutside,
  isResolved,
  type Meaning,
  ownDeclaration,
  unresolved,
} from "./meaning.ts";
import { assignmentsToField, membersOf } from "./members.ts";
import { type Declaration, ownerOf, scopeOf } from "./scope.ts";
import type { Tracer } from "./tracer.ts";

export function traceMember(tracer: Tracer, owner: Meaning, name: string): Meaning {
  const { value, files } = owner;
  const written = { origin: `${owner.origin}.${name}` };
  if (files) return exportedBy(tracer, files, name) ?? written;

  const field = value?.kind === "object" && !isOutside(owner) ? fieldOf(value, name) : undefined;
  const held = field && tracer.expression(field);
  if (held && isResolved(held)) return { ...held, value: held.value ?? field, varies: held.varies || owner.varies };

  const type = owner.instanceOf ?? (value?.kind === "class" ? value : undefined);
  if (!type) return { ...written, value: field, varies: owner.varies };
  const member = ownMember(tracer, type, name);
  if (member) return member;
  // A reopened module or namespace may be a dependency's.
  if (type.flavor === "module" && !owner.instanceOf) return { origin: written.origin.slice(1) };
  const base = name === "new" ? undefined : outsideBase(tracer, type);
  return base ? { origin: `${owner.instanceOf ? instanceOf(base).origin : base.origin}.${name}` } : written;
}

/** A member that the type or one of its bases in the project declares or assigns. */
export function ownMember(tracer: Tracer, type: ClassNode, name: string): Meaning | undefined {
  return tracer.once(type, `member ${name}`, () => {
    const named = (members: Node[]) =>
      members.filter((member) => isDeclaration(member) && nameOf(member) === name) as Declaration[];
    const own = [...named(type.members), ...promotedParameters(type, name)];
    const declared = own.length > 0 && !own.every(isPrototype) ? own : named(membersOf(tracer.project, type, name));
    const first = declared.find((node) => !isPrototype(node)) ?? declared[0];
    if (first?.kind === "function") return ownDeclaration(first, declared);

    const meaning = first && tracer.declaration(first, name);
    const assignments = assignmentsToField(tracer.project, type, name);
    if (meaning && isResolved(meaning)) return assignments.length > 0 ? { ...meaning, varies: true } : meaning;
    const assigned = firstResolved(assignments, ({ value }) => tracer.expression(value));
    if (assigned) return { ...assigned, definitions: declared, varies: assigned.varies || assignments.length > 1 };
    if (meaning || assignments.length > 0) return meaning ?? unresolved(`this.${name}`);
    return type.bases.map((base) => inheritedMember(tracer, tracer.type(base, type), name)).find(Boolean);
  });
}

function inheritedMember(tracer: Tracer, { value }: Meaning, name: string): Meaning | undefined {
  return value?.kind === "class" ? ownMember(tracer, value, name) : undefined;
}

function outsideBase(tracer: Tracer, type: ClassNode): Meaning | undefined {
  return tracer.once(type, "outside base", () =>
    firstResolved(type.bases, (text) => {
      const base = tracer.type(text, type);
      if (base.value?.kind === "class") return outsideBase(tracer, base.value);
      return isOutside(base) ? base : undefined;
    }),
  );
}

const isDeclaration = ({ kind }: Node) => kind === "function" || kind === "binding" || kind === "class";
const isPrototype = (node: Node) => node.kind === "function" && node.body.length === 0;

/** Constructor parameters that are fields too, as in TypeScript, Kotlin and PHP. */
function promotedParameters(type: ClassNode, name: string): Declaration[] {
  return type.members
    .flatMap((member) => (member.kind === "function" && member.name === "constructor" ? member.parameters : []))
    .filter((parameter) => parameter.name === name && (parameter.modifiers?.length || parameter.type));
}

/** What a module's files offer under a name, through re-exports and nested modules. */
export function exportedBy(tracer: Tracer, files: string[], name: string): Meaning | undefined {
  const { project } = tracer;
  for (const file of files) {
    if (file.endsWith(".go") && !goFileDeclares(project, file, name)) continue;
    const code = project.code(file);
    const meaning = code && tracer.once(code, `export ${name}`, () => exportOf(tracer, code, name));
    if (meaning) return meaning;
    const nested = submoduleOf(project, file, name);
    if (nested) return { origin: `#${name}`, files: [nested] };
  }
  return undefined;
}

function exportOf(tracer: Tracer, code: Code, name: string): Meaning | undefined {
  const declarations = scopeOf(code).declared.get(name) ?? [];
  const declaration = declarations.findLast((node) => node.kind !== "import" && !isPrototype(node)) ?? declarations[0];
  if (declaration && !(code.language === "go" && declaration.kind === "import"))
    return tracer.declaration(declaration, name);
  if (code.language === "javascript" || code.language === "typescript") {
    const meaning = scriptExport(tracer, code, name);
    if (meaning) return meaning;
  }
  for (const { wildcard, module } of code.all("import")) {
    const files = wildcard ? locateModule(tracer.project, code, module)?.files : undefined;
    const meaning = files && exportedBy(tracer, files, name);
    if (meaning) return meaning;
  }
  return undefined;
}

/** `export default function name`, and CommonJS. */
function scriptExport(tracer: Tracer, code: Code, name: string): Meaning | undefined {
  const marked = code.body.find((node) => "modifiers" in node && node.modifiers?.includes("default"));
  if (name === "default" && marked) return tracer.expression(marked);
  const assignedTo = (...targets: string[]) =>
    code.all("assign").find(({ target }) => target.kind === "member" && targets.includes(dotted(target)))?.value;
  const single = assignedTo(`exports.${name}`, `module.exports.${name}`);
  if (single) return tracer.expression(single);
  const whole = assignedTo("module.exports");
  if (!whole) return undefined;
  return name === "default" ? tracer.expression(whole) : tracer.member(tracer.expression(whole), name);
}

/** A type at any depth of a file, or a function or variable outside its types. */
export function declaredAnywhereIn(tracer: Tracer, file: string, name: string): Meaning | undefined {
  const code = tracer.project.code(file);
  if (!code) return undefined;
  const isNamed = (type: ClassNode) => type.name === name || type.name.endsWith(`::${name}`);
  const isNamespaceClause = (type: ClassNode) => type.flavor === "module" && type.members.length === 0;
  const type = code
    .all("class")
    .find((node) => isNamed(node) && node.flavor !== "extension" && !isNamespaceClause(node));
  if (type) return ownDeclaration(type);
  const isFree = (node: Node) => {
    const owner = ownerOf(node);
    return !owner || (owner.kind === "class" && owner.flavor === "module" && parentOf(node) === owner);
  };
  const free = [...code.all("function").filter((node) => !isPrototype(node)), ...code.all("binding")];
  const declaration = free.find((node) => node.name === name && isFree(node));
  return declaration && tracer.declaration(declaration, name);
}
