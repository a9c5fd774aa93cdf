import {
  type CallNode,
  type Code,
  collectCode,
  definitionsOf,
  type Fact,
  type Findings,
  type FunctionNode,
  memo,
  type Node,
  nameOf,
  type Project,
  searchCode,
  within,
} from "../kit/index.ts";

const WRAPPER_LINES = 25;

/** A place that has an effect. Through a wrapper, `node` is the wrapper's call and `inner` what the wrapper does. */
export type Site<Details> = Details & { node: Node; inner?: Node };

/** Recognises one kind of thing that code does, in every language. */
export interface Effect<Details> {
  /** A file without any of these words has no direct site. */
  triggers: readonly string[];
  /** Nor has one whose text doesn't match this. */
  pattern?: RegExp;
  of(project: Project, node: Node): Site<Details> | undefined;
  /** Every site in a file, or under some nodes, in line order. */
  in(project: Project, scope: Code | Node | readonly Node[]): Site<Details>[];
}

interface Recogniser<Details> {
  triggers: readonly string[];
  pattern?: RegExp;
  /** The kinds of node that can have the effect, when not only calls. */
  kinds?: Node["kind"][];
  direct(project: Project, node: Node): Details | undefined;
  /** Only calls with such a name are resolved to see whether they wrap the effect. */
  wrapperName?: RegExp;
  /** The effect of calling a wrapper, from the sites in it. By default that of its only site. */
  wrapped?(project: Project, call: CallNode, sites: Site<Details>[], wrapper: FunctionNode): Details | undefined;
}

export function defineEffect<Details extends object>(recogniser: Recogniser<Details>): Effect<Details> {
  const { triggers, pattern, kinds = ["call"], direct, wrapperName, wrapped = onlySite } = recogniser;
  const known = () => new Map<Node, Site<Details> | undefined>();
  const knownInFiles = () => new Map<Code, Site<Details>[]>();
  const knownInWrappers = () => new Map<Node, Site<Details>[]>();

  const directSite = (project: Project, node: Node): Site<Details> | undefined => {
    const details = direct(project, node);
    return details && { ...details, node };
  };

  const throughWrapper = (project: Project, call: CallNode): Site<Details> | undefined =>
    memo(project.get(known), call, () => {
      for (const wrapper of definitionsOf(project, call).flatMap(functionIn)) {
        if (wrapper.endLine - wrapper.line > WRAPPER_LINES) continue;
        const sites = memo(project.get(knownInWrappers), wrapper, () =>
          kinds.flatMap((kind) => within(wrapper.body, kind)).flatMap((node) => directSite(project, node) ?? []),
        );
        const details = sites[0] && wrapped(project, call, sites, wrapper);
        if (details) return { ...details, node: call, inner: sites[0]?.node };
      }
      return undefined;
    });

  const siteAt = (project: Project, node: Node): Site<Details> | undefined =>
    directSite(project, node) ??
    (wrapperName && node.kind === "call" && wrapperName.test(nameOf(node)) ? throughWrapper(project, node) : undefined);

  const sitesIn = (project: Project, scope: Code | Node | readonly Node[]): Site<Details>[] => {
    const sites: Site<Details>[] = [];
    for (const kind of kinds) {
      for (const node of "all" in scope ? scope.all(kind) : within(scope, kind)) {
        const site = siteAt(project, node);
        if (site) sites.push(site);
      }
    }
    return sites.sort((a, b) => a.node.line - b.node.line);
  };

  return {
    triggers,
    pattern,
    of: (project, node) => (kinds.includes(node.kind) ? siteAt(project, node) : undefined),
    in: (project, scope) =>
      "all" in scope
        ? [...memo(project.get(knownInFiles), scope, () => sitesIn(project, scope))]
        : sitesIn(project, scope),
  };
}

function onlySite<Details>(_project: Project, _call: CallNode, sites: Site<Details>[]): Details | undefined {
  return sites.length === 1 ? sites[0] : undefined;
}

/** The function that a definition is or holds, as a list of one or none. */
export function functionIn(definition: Node): FunctionNode[] {
  const held = definition.kind === "binding" || definition.kind === "field" ? definition.value : definition;
  return held?.kind === "function" ? [held] : [];
}

/** What a call passes for an expression inside its wrapper, when that is one of the wrapper's parameters. */
export function passedFor(inner: Node | undefined, wrapper: FunctionNode, call: CallNode): Node | undefined {
  const position = inner?.kind === "name" ? wrapper.parameters.findIndex(({ name }) => name === inner.name) : -1;
  if (position === -1) return inner;
  const named = call.args.find((argument) => argument.kind === "field" && argument.name === nameOf(inner));
  const argument = named ?? call.args[position] ?? wrapper.parameters[position]?.value;
  return argument?.kind === "field" ? argument.value : argument;
}

export interface EffectSearch<Details> {
  files: readonly string[];
  keep?(site: Site<Details>): boolean;
  /** Narrower words than the effect's own, such as part of a variable's name. */
  triggers?: readonly string[];
  pattern?: RegExp;
  limit?: number;
}

function codeSearch<Details>(project: Project, effect: Effect<Details>, search: EffectSearch<Details>) {
  const {
    keep = () => true,
    triggers = effect.triggers,
    pattern = search.triggers ? undefined : effect.pattern,
    ...rest
  } = search;
  return { ...rest, triggers, pattern, find: (code: Code) => effect.in(project, code).filter(keep) };
}

/** An effect's sites in some files. */
export function collectEffect<Details>(
  project: Project,
  effect: Effect<Details>,
  search: EffectSearch<Details>,
): Findings<Site<Details>> {
  return collectCode(project, codeSearch(project, effect, search));
}

/** Whether some files have an effect, as a fact. */
export function searchEffect<Details>(project: Project, effect: Effect<Details>, search: EffectSearch<Details>): Fact {
  const { find, ...rest } = codeSearch(project, effect, search);
  return searchCode(project, { ...rest, find: (code) => find(code).map(({ node }) => node) });
}
