// What a loading call is given, and whether that can be code from outside the product.

import {
  ancestorsOf,
  type BindingNode,
  type CallNode,
  constantOf,
  dotted,
  heldBy,
  type Node,
  nameOf,
  type Project,
  parentOf,
  type StringNode,
  textOf,
  within,
} from "../../kit/index.ts";
import { wordsIn } from "../context.ts";
import { Words } from "../words.ts";
import { loads, runsScript } from "./loads.ts";

export const CONFIGURATION = new Words(
  "config, configuration, conf, cfg, setting, option, opt, optarg, arg, argv, env, environ",
);
export const NOT_CODE = new Words(
  "json, yaml, toml, image, icon, pixmap, translation, translator, locale, url, setting, cache, manifest",
);
/** Django's own settings, which name its classes and are no offer of the product's. */
export const FRAMEWORK_SETTINGS = new Words(
  "session engine, authentication backend, email backend, root urlconf, installed app, file storage, staticfiles storage",
);
export const WHOLLY_GIVEN = /^(?:file:\/\/)?\{\}$/;
/** The names under which a file knows its own place. */
const OWN_PLACE = /^__(?:dirname|file|dir|package|name)_{0,2}$/i;
/** `./{}`, `@scope/package/{}` and `tool.backends.{}` */
export const OWN_MODULE = /^[.@~]\/|^\.\w|^\.\.\/|^@[\w-]{1,40}\/[\w-]{1,60}\/|^[\w.]{1,80}\.\w{0,40}\{\}$/;

/** A loop, or a call such as `each` that is given a block: what it runs over, and its variables. */
export function iterationOf(node: Node): { over?: Node | undefined; variables: BindingNode[] } {
  if (node.kind === "loop") return node;
  if (node.kind !== "call" || node.callee.kind !== "member") return { variables: [] };
  return { over: node.callee.object, variables: node.args.find((one) => one.kind === "function")?.parameters ?? [] };
}

/** An expression, what its variables hold, and the lists that they run over. */
export function sourcesOf(project: Project, call: CallNode, args = call.args): Node[] {
  const written = [...args.filter(({ kind }) => kind !== "function"), call.callee];
  const names = within(written, "name");
  const lists = ancestorsOf(call).flatMap((outer) => {
    const { over, variables } = iterationOf(outer);
    return over && variables.some((each) => names.some(({ name }) => name === each.name)) ? [over] : [];
  });
  const values = [...args, ...names.filter((name) => name !== call.callee)].map((node) => heldBy(project, node));
  return [...written, ...lists, ...values.filter(({ kind }) => kind !== "function" && kind !== "class")];
}

/** Its own folder holds built-in parts, which are not kept outside the repository. */
export const namesOwnPlace = (sources: Node[]) => within(sources, "name").some(({ name }) => OWN_PLACE.test(name));

export const loadsJdbcDriver = (call: CallNode, words: string) =>
  /^forName .{0,200}\bdriver\b/.test(`${nameOf(call)} ${words}`);

/** `INCLUDES . "/plugins.php"`: one fixed file, under a folder that a constant names. */
export function isUnderOwnRoot(target: Node): boolean {
  if (target.kind !== "operation" || target.operands.length !== 2) return false;
  const [root, rest] = target.operands;
  return rest?.kind === "string" && rest.value.startsWith("/") && /^[A-Z_]+$/.test(nameOf(root));
}

const DATA_FILE = /\.(?:json|ya?ml|css|html|tpl|phtml)$/;

/** A lone dot is also what a dotted name is split at. */
function isRelativePlace(node: StringNode): boolean {
  return /^\.{1,2}\//.test(node.value) || (node.value === "." && !/split|join|partition/.test(nameOf(parentOf(node))));
}

/** What a call loads, when that is code which is chosen at run time and lies outside the product's folders. */
export function loadedBy(project: Project, call: CallNode): Node[] | undefined {
  const [target] = call.args;
  const isLoad =
    dotted(call.callee) === "require" || loads(project, call)?.value === "module" || runsScript(project, call);
  if (!isLoad || !target || constantOf(project, target) !== undefined) return undefined;
  const spelling = textOf(project, target);
  if (isUnderOwnRoot(target) || OWN_MODULE.test(spelling) || DATA_FILE.test(spelling)) return undefined;
  const sources = sourcesOf(project, call);
  const isOwn = namesOwnPlace(sources) || within(sources, "string").some(isRelativePlace);
  return isOwn || loadsJdbcDriver(call, wordsIn(sources)) ? undefined : sources;
}
