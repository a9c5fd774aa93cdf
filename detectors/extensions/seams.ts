import {
  type Code,
  codeOf,
  collectCode,
  enclosing,
  type Findings,
  type FunctionNode,
  importsAny,
  type Model,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { namesAround, wordsIn } from "./context.ts";

export interface Seam {
  node: Node;
  /** What users call, as the docs would show it. */
  name: string;
  /** Plugins and middleware before other registries. */
  isCore: boolean;
}

const CORE = "plugins?|extensions?|addons?|middlewares?|interceptors?|hooks?";
const PLUGGABLE = `${CORE}|adapters?|backends?|drivers?|providers?|formatters?|transformers?|processors?|parsers?|renderers?|codecs?|converters?|serializers?|reporters?|transports?|rules?|commands?|filters?|handlers?|strateg(?:y|ies)|factory|engines?|importers?|exporters?|loaders?|resolvers?|validators?|functions?|helpers?|class`;
const ADDS_CORE = new RegExp(`^(?:add|register|use|install|append|with) (?:\\w+ ){0,2}(?:${CORE})$`);
const REGISTERS = new RegExp(
  `^(?:register (?:\\w+ ){0,2}(?:${PLUGGABLE})|add (?:\\w+ )?(?:adapter|backend|driver|formatter|processor|converter|reporter|class))$`,
);
const BARE_VERB = /^(?:register|use|add|bind|tap|push|extend|plugin)$/;
const CORE_HOLDER = new RegExp(`\\b(?:${CORE})\\b`);
const PLUGGABLE_HOLDER = new RegExp(`\\b(?:registry|${PLUGGABLE})\\b`);
/** These register input devices and people, not behaviour. */
const NOT_BEHAVIOUR =
  /\b(?:file extensions?|web hooks?|git hooks?|keyboard|mouse|hotkeys?|shortcuts?|users?|accounts?|ipc|signal|protocol handler|shell)\b/;
const STORES =
  /^(?:push|push_back|emplace_back|unshift|append|add|addFirst|addLast|insert|put|putIfAbsent|set|setdefault|extend|concat|store|tryAdd|array_push|computeIfAbsent|splice)$/i;
const PLUGIN_FRAMEWORKS = ["pluggy", "tapable", "hookable", "org.pf4j", "stevedore"];

const TRIGGERS = [
  "register",
  "plugin",
  "middleware",
  "interceptor",
  "hook",
  "addon",
  "add_extension",
  "addextension",
  "class(",
  "GetTypes",
];
/** A declaration with such a name, in any of the languages. Calls don't match, or most files would be parsed. */
const MAY_DECLARE =
  /^[ \t]{0,40}(?:[\w<>[\],*&:?()]{1,60} ){0,6}(?:self\.|\w{1,40}\.prototype\.|\w{1,40}\.|\w{1,40}::|\*)?(?:\w{1,20}_)?(?:[Rr]egister\w{0,40}|[Uu]se|[Bb]ind|tap|extend|plugin|(?:[Aa]dd|[Uu]se|[Ii]nstall|[Aa]ppend|[Ww]ith)\w{0,30}(?:[Pp]lugin|[Ee]xtension|[Aa]ddon|[Mm]iddleware|[Ii]nterceptor|[Hh]ook|[Aa]dapter|[Bb]ackend|[Dd]river|[Ff]ormatter|[Pp]rocessor|[Cc]onverter|[Rr]eporter|[Cc]lass)s?)(?:<[^>\n]{1,60}>)? ?(?:\((?:[^\n;]{0,200}[{:]|[^\n;]{0,200}\))?$|\([^\n;]{0,200}\{| ?= ?(?:function|async|\())|(?:Plugin|Extension|Addon|Hook)s?(?:Manager|Registry)|pluggy|tapable|hookable|pf4j|stevedore|GetTypes\(/m;

/** The name that callers use, also for a function held by a variable or property. */
function calledAs(node: FunctionNode): string {
  const parent = parentOf(node);
  return (
    node.name ?? (parent?.kind === "assign" ? nameOf(parent.target) : parent?.kind === "call" ? "" : nameOf(parent))
  );
}

/** The collections, outside the function, into which it puts something that it was given. */
function holdersOf(node: FunctionNode): Node[] {
  const given = new Set(
    [...node.parameters, ...within(node.body, "function").flatMap(({ parameters }) => parameters)].map(nameOf),
  );
  const carries = (value: Node | Node[]) => within(value, "name").some(({ name }) => given.has(name));
  const locals = within(node.body, "binding");
  for (const local of locals) if (local.value && carries(local.value)) given.add(local.name);
  const isLocal = (holder: Node) =>
    holder.kind === "name" && (given.has(holder.name) || locals.some(({ name }) => name === holder.name));
  const called = within(node.body, "call").flatMap((call) =>
    STORES.test(nameOf(call)) && carries(call.args) ? (receiverOf(call) ?? call.args[0] ?? []) : [],
  );
  const assigned = within(node.body, "assign").flatMap(({ target, value, operator }) =>
    (target.kind === "index" || operator || value.kind === "array") && carries(value)
      ? [target.kind === "index" ? target.object : target]
      : [],
  );
  const shifted = within(node.body, "operation").flatMap(({ operator, operands: [holder, ...values] }) =>
    operator === "<<" && holder && carries(values) ? [holder] : [],
  );
  return [...called, ...assigned, ...shifted].filter((holder) => !isLocal(holder));
}

function isOffered(node: FunctionNode, name: string): boolean {
  const { language } = codeOf(node);
  const isPrivate =
    name.startsWith("_") || node.modifiers?.includes("private") || (language === "go" && !/^[A-Z]/.test(name));
  return !isPrivate && node.parameters.length > 0 && !enclosing(node, "function")?.name;
}

function registration(node: FunctionNode): Seam[] {
  const name = calledAs(node);
  const words = wordsOf(name);
  const isNamed =
    ADDS_CORE.test(words) || REGISTERS.test(words) || REGISTERS.test(words.replace(/^\w+ (?=register)/, ""));
  if ((!isNamed && !BARE_VERB.test(words)) || !isOffered(node, name)) return [];
  const holders = holdersOf(node);
  const context = `${wordsOf(
    namesAround(node)
      .concat(node.receiver?.type ?? [])
      .join(" "),
  )} ${wordsIn(holders)}`;
  const all = `${words} ${context} ${wordsOf(node.parameters.map((parameter) => `${parameter.name} ${parameter.type ?? ""}`).join(" "))}`;
  if (holders.length === 0 || NOT_BEHAVIOUR.test(`${words} ${context}`.replace("shell completion", ""))) return [];
  const isCore =
    ADDS_CORE.test(words) || (!isNamed && CORE_HOLDER.test(words === "add" || words === "push" ? context : all));
  const isRegistry = isNamed || (words === "register" && PLUGGABLE_HOLDER.test(all));
  return isCore || isRegistry ? [{ node, name, isCore }] : [];
}

function seamsIn(code: Code): Seam[] {
  const framework = importsAny(code, ...PLUGIN_FRAMEWORKS);
  const declaresHooks = (call: Node) =>
    /^(?:PluginManager|HookspecMarker|\w+Hook|createHooks|DefaultPluginManager)$/.test(nameOf(call));
  const managers = code
    .all("class")
    .filter(
      ({ name, flavor, members }) =>
        /^(?:\w*Plugin|Addon|Extension)s?(?:Manager|Registry)$/.test(name) &&
        flavor !== "interface" &&
        members.length > 0,
    );
  // A registry that reflection fills with every class of a kind.
  const reflected = code
    .all("call")
    .filter(
      (call) => nameOf(call) === "GetTypes" && /\bcreate instance\b/.test(wordsIn(enclosing(call, "function") ?? call)),
    );
  return [
    ...code.all("function").flatMap(registration),
    ...[...managers, ...(framework ? code.all("call").filter(declaresHooks) : [])].map((node) => ({
      node,
      name: nameOf(node),
      isCore: true,
    })),
    ...reflected.map((node) => ({ node, name: "", isCore: false })),
  ];
}

const depthOf = ({ node }: Seam) => codeOf(node).path.split("/").length;

/** The places where the product lets others add behaviour, the likeliest first. */
export const seams: Model<Findings<Seam>> = (project: Project) => {
  const { hits, gap } = collectCode(project, {
    files: project.surface("all").files,
    triggers: TRIGGERS,
    pattern: MAY_DECLARE,
    find: seamsIn,
  });
  return { hits: hits.toSorted((a, b) => Number(b.isCore) - Number(a.isCore) || depthOf(a) - depthOf(b)), gap };
};
