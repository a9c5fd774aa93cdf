import { searchDocs } from "../../docs/search.ts";
import {
  type CallNode,
  type Code,
  dotted,
  type FactDetector,
  type FunctionNode,
  familyOf,
  filesOfImport,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  searchCode,
  within,
  withoutEnding,
  wordsOf,
} from "../../kit/index.ts";
import { builtFields, type Declaration, publicDeclarations } from "../declarations.ts";
import { libraries } from "../libraries.ts";
import { likeliestFirst } from "../search.ts";

const CONSTANT = /^[A-Z\d_]+$|^(?:default|Default|DEFAULT|k[A-Z])/;
const OPTIONS = /^(?:this\.)?_?(?:options?|opts|config|configuration|settings|params|kwargs)$/i;
/** The limits of a health check or a restart policy are for another program to keep. */
const ABOUT_SUPERVISION = /(?:^|\/)(?:health_?checks?|probes?|restart_?policy)(?:\.\w{1,5})?$/i;
const COUNTER = /^(?:current )?retry(?: (?:count|attempt|number|num))?$/;
const REPORTS_STATE =
  /^(?:is|has|was|should|can|get|on|did|handle|do|run|test)\b|\b(?:error|exception|after|header|result)$|\bretry after\b/;
/** What the other side sent, such as an event's `retry` field, is no setting. */
const RECEIVED = /(?:Event|Response|Error|Exception|Result|Stats|Status)$/;

/** A function that calls itself again counts its own tries in a parameter, which limits nothing. */
function isOwnCounter(parameter: Node): boolean {
  const owner = parentOf(parameter);
  if (parameter.kind !== "binding" || owner?.kind !== "function" || !COUNTER.test(wordsOf(parameter.name)))
    return false;
  const countsUp = within(owner, "operation").some(
    ({ operator, operands }) => operator === "+" && nameOf(operands[0]) === parameter.name,
  );
  return countsUp && within(owner, "call").some((call) => nameOf(call) === owner.name);
}

/** Something that a caller can set, and the public type or function that has it. */
interface Setting {
  node: Node;
  holder?: Declaration;
}

function isSetter(one: FunctionNode, parameters: Node[]): boolean {
  const isMethod = parentOf(one) !== undefined;
  // Outside Go's option functions, a free `withRetries(work)` does the retrying and sets nothing.
  const setterName = isMethod || familyOf(one) === "go" ? /^(?:set|with)/i : /^set/i;
  const takesCount = parameters.some((parameter) => /^(?:count|times|attempts|tries)$/.test(nameOf(parameter)));
  return (
    parameters.length > 0 && (takesCount || setterName.test(one.name ?? "") || (isMethod && parameters.length <= 2))
  );
}

/** A public field, or a public function's parameters and, for a setter, the function itself. */
function settingsOf(one: Declaration): Setting[] {
  if (one.kind === "class") return [];
  const parent = parentOf(one);
  const holder = parent?.kind === "class" ? parent : one;
  if (one.kind === "binding") {
    const isVariant = parent?.kind === "class" && parent.flavor === "enum";
    const isFixed = isVariant || CONSTANT.test(one.name) || one.modifiers?.includes("const");
    return parent && !isFixed ? [{ node: one, holder }] : [];
  }
  const parameters = one.parameters.flatMap((parameter): Node[] => parameter.members ?? [parameter]);
  return [...(isSetter(one, parameters) ? [one] : []), ...parameters].map((node) => ({ node, holder }));
}

/** In a language that declares none, the keys that are read from an options object, and Ruby's accessors. */
function optionKeysIn(code: Code): Node[] {
  if (!/^(?:javascript|ruby|php|python)$/.test(code.language)) return [];
  const isOptions = (node: Node | undefined) => OPTIONS.test(nameOf(node));
  const takesKeys = (call: CallNode) =>
    (/^(?:get|pop|fetch)$/.test(nameOf(call)) && isOptions(receiverOf(call))) ||
    /^attr_(?:accessor|writer)$/.test(nameOf(call));
  return [
    ...code.all("member").filter(({ object }) => isOptions(object)),
    ...code.all("index").flatMap(({ object, index }) => (isOptions(object) ? index : [])),
    ...code.all("call").flatMap((call) => (takesKeys(call) ? within(call.args, "string") : [])),
  ];
}

function settingsIn(code: Code): Setting[] {
  const others = [...optionKeysIn(code), ...builtFields(code)].map((node) => ({ node }));
  return [...publicDeclarations(code).flatMap(settingsOf), ...others];
}

const MOST_NEIGHBOURS = 10;
const STAR_EXPORT = /export (?:type )?\* (?:as \w{1,60} )?from ["']([^"'\n]{1,200})/g;
const lastPartOf = (module: string) =>
  module
    .replace(/(?:\/index)?(?:\.[cm]?[jt]sx?)?$/, "")
    .split("/")
    .at(-1) ?? "";

/** Every JavaScript module exports names to its neighbours, so the package's entry or its docs must show that users get this one. */
function reachesUsers(project: Project, code: Code, name: string, holder: Declaration | undefined): boolean {
  if (!/script$/.test(code.language) || code.path.endsWith(".d.ts")) return true;
  const entries = project.get(libraries).flatMap((library) => library.package.entryPoints.map(({ path }) => path));
  const places = new Set(withoutEnding(code.path).split("/"));
  const offers = (text: string) =>
    text.split(/[^\w$]+/).includes(holder?.name ?? " ") ||
    [...text.matchAll(STAR_EXPORT)].some(([, module = ""]) => places.has(lastPartOf(module)));
  if (entries.some((path) => path === code.path || offers(project.text(path) ?? ""))) return true;
  const pattern = new RegExp(`(?:^#{1,6} |[\`.{, \\t])${name.replace(/\W/g, "")}(?:\`|\\??:|$)`);
  return searchDocs(project, { triggers: [name], pattern, limit: 1 }).state === "present";
}

/** A class that the entry constructs with its caller's options reads them as `this.options.timeout`. */
function isOptionBehindEntry(project: Project, code: Code, node: Node): boolean {
  if (node.kind !== "member" || !/^this\._?(?:options|opts)$/.test(dotted(node.object))) return false;
  const entry = project.get(libraries)[0]?.package.entryPoints[0]?.path;
  const importsOf = (path: string) =>
    (project.code(path)?.all("import") ?? []).flatMap((one) => filesOfImport(project, one));
  if (!entry || !project.mentions(entry, ["(options", "(opts"])) return false;
  const near = importsOf(entry);
  return near.includes(code.path) || near.slice(0, MOST_NEIGHBOURS).some((path) => importsOf(path).includes(code.path));
}

/** A fact that a setting exists whose name has some words, or which takes some type. */
function configurable(id: string, triggers: string[], words: RegExp, type?: RegExp): FactDetector {
  const keyOf = (node: Node) => (node.kind === "string" ? node.value : nameOf(node));
  const matches = (node: Node) => {
    const name = wordsOf(keyOf(node));
    return (
      (words.test(name) && !REPORTS_STATE.test(name) && !isOwnCounter(node)) ||
      (node.kind === "binding" &&
        (parentOf(node)?.kind === "function" || node.name === "signal") &&
        type?.test(node.type ?? ""))
    );
  };
  return {
    id,
    detect: (project, { files }) =>
      searchCode(project, {
        files: likeliestFirst(files, /(?:client|session|options?|config\w{0,8}|\.d)\.\w+$/i),
        triggers,
        limit: 1,
        find: (code) =>
          settingsIn(code)
            .filter(
              ({ node, holder }) =>
                matches(node) &&
                !(node.kind === "binding" && RECEIVED.test(nameOf(parentOf(node)))) &&
                ![code.path, holder?.name ?? ""].some((name) => ABOUT_SUPERVISION.test(name)) &&
                (reachesUsers(project, code, keyOf(node), holder) || isOptionBehindEntry(project, code, node)),
            )
            .map(({ node }) => node),
      }),
  };
}

const timeLimits = configurable(
  "library.timeouts",
  ["timeout", "deadline", "CancellationToken", "AbortSignal", "context.Context"],
  /\b(?:timeouts?|deadline)\b/,
  /CancellationToken|AbortSignal|^context\.Context$/,
);

/** A request or task that the caller can call off. */
const cancelMethods = (code: Code) =>
  publicDeclarations(code).filter(
    (one) =>
      one.kind === "function" &&
      /^cancel$/i.test(one.name ?? "") &&
      /(?:Request|Call|Task|Download|Upload|Cancell?able)$/.test(one.receiver?.type ?? nameOf(parentOf(one))),
  );

export const timeouts: FactDetector = {
  id: timeLimits.id,
  detect: (project, surface) =>
    firstOf(
      () => timeLimits.detect(project, surface),
      () => searchCode(project, { files: surface.files, triggers: ["cancel("], find: cancelMethods, limit: 1 }),
    ),
};

export const retries = configurable(
  "library.retries",
  ["retry", "retrie", "attempts", "reconnect", "requeues", "maxtries", "max_tries"],
  /\b(?:retry|retries|retrier|retryer)\b|\bmax(?:imum)? (?:reconnect(?:ion)? )?(?:attempts|reconnects|requeues|tries)\b|\breconnect(?:ion)? (?:attempts|delay|interval|wait)\b/,
);
