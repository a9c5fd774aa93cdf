import {
  absent,
  type CallNode,
  type Code,
  citeEach,
  collectCode,
  dotted,
  type Fact,
  type Findings,
  type Node,
  nameOf,
  type Project,
  present,
  within,
} from "../kit/index.ts";

/** A way to recognise that code uses a platform's API. Any one of its `calls`, `reads` and so on is a hit. */
export interface Usage {
  /** What the report calls it. */
  label: string;
  triggers: string[];
  languages?: string[];
  /** The file imports a module like this. */
  from?: RegExp;
  /** A callee as written, with dots. Annotations are calls too. */
  calls?: RegExp;
  /** Narrows `calls` to those with such a string among their arguments. */
  withText?: RegExp;
  /** A name or member as written, with dots. */
  reads?: RegExp;
  /** A base of a class. */
  extends?: RegExp;
  /** The type of a variable. */
  declares?: RegExp;
  /** A module whose imported names the file goes on to use. */
  uses?: RegExp;
}

export interface Use {
  node: Node;
  usage: Usage;
}

const ENOUGH_USES = 3;

/** The strings that a call is given, outside its callbacks. */
function textsGivenTo(call: CallNode): string[] {
  const values = call.args.filter((argument) => argument.kind !== "function");
  return within(values, "string").map(({ value }) => value);
}

function imports(code: Code, module: RegExp): boolean {
  if (code.all("import").some((statement) => module.test(statement.module))) return true;
  return loadsOf(code, module).length > 0;
}

/** A module that is used where it is loaded, as in `require("x").init()`. */
function loadsOf(code: Code, module: RegExp): CallNode[] {
  const isLoader = (call: CallNode) => nameOf(call) === "require" || nameOf(call) === "import";
  return code.all("call").filter((call) => isLoader(call) && textsGivenTo(call).some((text) => module.test(text)));
}

function usesOfModule(code: Code, module: RegExp): Node[] {
  const locals = new Set<string>();
  for (const statement of code.all("import")) {
    if (statement.typeOnly || !module.test(statement.module)) continue;
    if (statement.wildcard) return [statement];
    for (const { alias } of statement.names ?? []) locals.add(alias);
    if (statement.alias) locals.add(statement.alias.split(".")[0] ?? "");
  }
  return locals.size === 0 ? loadsOf(code, module) : code.all("name").filter(({ name }) => locals.has(name));
}

function nodesOf(code: Code, usage: Usage): Node[] {
  const { calls, withText, reads, extends: base, declares, uses } = usage;
  const isWantedCall = (call: CallNode) =>
    calls?.test(dotted(call.callee)) && (!withText || textsGivenTo(call).some((text) => withText.test(text)));
  return [
    ...(base ? code.all("class").filter(({ bases }) => bases.some((written) => base.test(written))) : []),
    ...(calls ? code.all("call").filter(isWantedCall) : []),
    ...(declares ? code.all("binding").filter(({ type }) => type !== undefined && declares.test(type)) : []),
    ...(reads ? [...code.all("member"), ...code.all("name")].filter((node) => reads.test(dotted(node))) : []),
    ...(uses ? usesOfModule(code, uses) : []),
  ];
}

export function usesIn(project: Project, code: Code, usages: readonly Usage[]): Use[] {
  return usages
    .filter(({ languages }) => languages?.includes(code.language) ?? true)
    .filter(({ triggers, from }) => project.mentions(code.path, triggers) && (!from || imports(code, from)))
    .flatMap((usage) => nodesOf(code, usage).map((node) => ({ node, usage })));
}

export interface UsageSearch {
  files: readonly string[];
  usages: readonly Usage[];
  keep?(use: Use): boolean;
  limit?: number;
}

export function collectUses(project: Project, { files, usages, keep, limit }: UsageSearch): Findings<Use> {
  return collectCode(project, {
    files,
    triggers: usages.flatMap(({ triggers }) => triggers),
    find: (code) => usesIn(project, code, usages).filter((use) => keep?.(use) ?? true),
    limit,
  });
}

/** Present with the first uses, and the first one's label as the detail. */
export function searchUses(project: Project, search: UsageSearch): Fact {
  const { hits, gap } = collectUses(project, { limit: 1, ...search });
  const [first] = hits;
  if (!first) return gap ?? absent();
  const evidence = citeEach(project, hits, ENOUGH_USES);
  return present(evidence, first.usage.label);
}
