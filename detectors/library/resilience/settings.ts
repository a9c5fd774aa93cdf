import { searchDocs } from "../../docs/search.ts";
import {
  type Code,
  dotted,
  type FactDetector,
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
import { builtFields, type Declaration, likeliestFirst, publicDeclarations } from "../declarations.ts";
import { libraries } from "../libraries.ts";

const CONSTANT = /^[A-Z\d_]+$|^(?:default|Default|DEFAULT|k[A-Z])/;
const OPTIONS = /^(?:this\.)?_?(?:options?|opts|config|configuration|settings|params|kwargs|datum)$/i;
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

/** What a caller can set: parameters, fields and setters of the public API, and keys read from an options object. */
function settingsIn(code: Code): { node: Node; holder?: Declaration }[] {
  const declared = publicDeclarations(code).flatMap((one): { node: Node; holder?: Declaration }[] => {
    const parent = parentOf(one);
    const holder = parent?.kind === "class" ? parent : one;
    if (parent?.kind === "class" && parent.flavor === "enum" && one.kind === "binding") return [];
    if (one.kind === "binding")
      return parent && !CONSTANT.test(one.name) && !one.modifiers?.includes("const") ? [{ node: one, holder }] : [];
    if (one.kind === "class") return [];
    const parameters = one.parameters.flatMap((parameter): Node[] => parameter.members ?? [parameter]);
    // Outside Go's option functions, a free `withRetries(work)` does the retrying and sets nothing.
    const setterName = parent || code.language === "go" ? /^(?:set|with)/i : /^set/i;
    const takesCount = parameters.some((parameter) => /^(?:count|times|attempts|tries)$/.test(nameOf(parameter)));
    const isSetter =
      parameters.length > 0 &&
      (takesCount || setterName.test(one.name ?? "") || (parameters.length <= 2 && parent !== undefined));
    return [...(isSetter ? [one] : []), ...parameters].map((node) => ({ node, holder }));
  });
  const isOptions = (node: Node | undefined) => OPTIONS.test(nameOf(node));
  const read = /^(?:javascript|ruby|php|python)$/.test(code.language)
    ? [
        ...code.all("member").filter(({ object }) => isOptions(object)),
        ...code.all("index").flatMap(({ object, index }) => (isOptions(object) ? index : [])),
        ...code
          .all("call")
          .flatMap((call) =>
            (isOptions(receiverOf(call)) && /^(?:get|pop|fetch)$/.test(nameOf(call))) ||
            /^attr_(?:accessor|writer)$/.test(nameOf(call))
              ? within(call.args, "string")
              : [],
          ),
      ]
    : [];
  return [...declared, ...[...read, ...builtFields(code)].map((node) => ({ node }))];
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

function configurable(id: string, triggers: string[], words: RegExp, type?: RegExp): FactDetector {
  const textOf = (node: Node) => (node.kind === "string" ? node.value : nameOf(node));
  const matches = (node: Node) => {
    const name = wordsOf(textOf(node));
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
                (reachesUsers(project, code, textOf(node), holder) || isOptionBehindEntry(project, code, node)),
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
