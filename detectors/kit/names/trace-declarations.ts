import { type Code, codeOf, parentOf } from "../../../src/syntax/code.ts";
import { nameOf } from "../../../src/syntax/nodes.ts";
import type { AssignNode, BindingNode, ImportNode } from "../../../src/syntax/shape.ts";
import { filesOfClass, locateModule, moduleOrigin, submoduleOf } from "./imports.ts";
import { firstResolved, instanceOf, isResolved, type Meaning, ownDeclaration, unresolved } from "./meaning.ts";
import { assignmentsTo, type Declaration, isParameter, ownerOf, scopeOf } from "./scope.ts";
import { declaredAnywhereIn, exportedBy } from "./trace-members.ts";
import type { Tracer } from "./tracer.ts";

/** Languages that declare a variable by assigning to it, so that each assignment is a binding. */
const REBINDING = new Set(["python", "ruby", "php"]);

export function traceDeclaration(tracer: Tracer, node: Declaration, name: string): Meaning {
  if (node.kind === "import") return traceImported(tracer, node, name);
  if (node.kind === "assign") return traceDestructured(tracer, node, name);
  if (node.kind === "binding") return traceVariable(tracer, node);
  const [aliased] = node.kind === "class" && node.flavor === "alias" ? node.bases : [];
  const isPlainAlias = aliased !== undefined && codeOf(node).language !== "go" && /^[\w.:]+(?:<|$)/.test(aliased);
  return isPlainAlias ? tracer.type(aliased, node) : ownDeclaration(node);
}

function traceVariable(tracer: Tracer, binding: BindingNode): Meaning {
  const code = codeOf(binding);
  const siblings = REBINDING.has(code.language) ? scopeOf(ownerOf(binding) ?? code).declared.get(binding.name) : [];
  const rebindings = (siblings ?? []).filter(
    (node): node is BindingNode => node !== binding && node.kind === "binding",
  );
  const later = [...assignmentsTo(binding), ...rebindings].flatMap(({ value }) => value ?? []);
  const initial = binding.value && tracer.expression(binding.value);
  const held = {
    value: initial?.value ?? binding.value,
    varies: initial?.varies || isParameter(binding) || later.length > 0,
  };

  if (
    initial &&
    isResolved(initial) &&
    !(binding.type && initial.origin.startsWith("#") && !initial.instanceOf && !initial.value)
  ) {
    const callable = initial.value?.kind === "function" || initial.value?.kind === "class" ? [initial.value] : [];
    const origin = initial.origin === "#" ? `#${binding.name}` : initial.origin;
    return { ...initial, ...held, origin, definitions: callable.length > 0 ? callable : [binding] };
  }
  const typed = binding.type ? instanceOf(tracer.type(binding.type, binding)) : undefined;
  const known = typed && isResolved(typed) ? typed : firstResolved(later, tracer.expression);
  const origin = initial?.origin.length && binding.value?.kind === "member" ? initial.origin : `?${binding.name}`;
  return { origin, ...known, ...held, definitions: [binding] };
}

function traceDestructured(tracer: Tracer, { target, value }: AssignNode, name: string): Meaning {
  if (target.kind === "object") {
    const entry = target.fields.find((field) => nameOf(field.kind === "field" ? field.value : field) === name);
    return entry ? tracer.member(tracer.expression(value), nameOf(entry)) : unresolved(name);
  }
  const position = target.kind === "array" ? target.items.findIndex((item) => nameOf(item) === name) : -1;
  // Go's first result is the value and the rest report on it.
  const source =
    value.kind === "array"
      ? value.items[position]
      : position === 0 && codeOf(value).language === "go"
        ? value
        : undefined;
  const meaning = source && tracer.expression(source);
  if (!meaning || !isResolved(meaning)) return { ...unresolved(name), value: source, varies: true };
  return { ...meaning, value: meaning.value ?? source, definitions: undefined };
}

function traceImported(tracer: Tracer, node: ImportNode, alias: string): Meaning {
  const code = codeOf(node);
  const imported = node.names?.find((candidate) => candidate.alias === alias)?.name;
  if (imported === undefined) {
    // Python's `import a.b` binds `a`.
    return traceWholeModule(tracer, code, node.alias?.includes(".") ? alias : node.module);
  }
  if (node.module === "") return tracer.name(imported, parentOf(node) ?? node);
  const { project } = tracer;
  const module = tracer.module(code, node.module);
  const [ownFile] = module.files ?? [];
  // `from . import a` in a package's own `__init__` means the submodule, not this import.
  const nested = ownFile === code.path ? submoduleOf(project, ownFile, imported) : undefined;
  if (nested) return { origin: `#${imported}`, files: [nested] };
  if (module.origin.startsWith("#")) return tracer.member(module, imported);
  if (code.language === "python" && locateModule(project, code, `${node.module.replace(/\.$/, "")}.${imported}`)) {
    return tracer.module(code, `${node.module.replace(/\.$/, "")}.${imported}`);
  }
  return importedClass(tracer, node, imported) ?? (imported === "default" ? module : tracer.member(module, imported));
}

/** A class of the project imported by its namespace, or a static member of one. */
function importedClass(tracer: Tracer, node: ImportNode, name: string): Meaning | undefined {
  const find = (namespace: string, type: string) =>
    firstResolved(filesOfClass(tracer.project, codeOf(node).path, namespace, type), (file) =>
      declaredAnywhereIn(tracer, file, type),
    );
  const direct = find(node.module, name);
  if (direct) return direct;
  const dot = node.module.lastIndexOf(".");
  const owner = dot > 0 ? find(node.module.slice(0, dot), node.module.slice(dot + 1)) : undefined;
  return owner && tracer.member(owner, name);
}

/** What `require` gives: the module, or the one thing that it assigns to `module.exports`. */
export function traceWholeModule(tracer: Tracer, from: Code, name: string): Meaning {
  const module = tracer.module(from, name);
  const isCommonJs =
    from.language === "javascript" && module.files?.some((file) => tracer.project.mentions(file, ["module.exports ="]));
  return (isCommonJs && exportedBy(tracer, module.files ?? [], "default")) || module;
}

export function traceModule(tracer: Tracer, from: Code, module: string): Meaning {
  const located = locateModule(tracer.project, from, module);
  const origin = moduleOrigin(module);
  if (!located) return { origin: /^(?:\.|crate\b|super\b|self\b)/.test(origin) ? `#${origin}` : origin };
  return (located.items ?? []).reduce(tracer.member, { origin: `#${origin}`, files: located.files });
}
