import { projectFiles } from "../files/roles.ts";
import {
  absent,
  type CallNode,
  type Code,
  enclosing,
  type Fact,
  type Node,
  nameOf,
  type Project,
  parentOf,
  presentIf,
  receiverOf,
  type StringNode,
  searchCode,
  wordsOf,
} from "../kit/index.ts";
import { isAboutPlugins, wordsIn } from "./context.ts";
import { searchedFiles } from "./searched-files.ts";
import { PLUGIN_TRIGGERS, PLUGINS, sensesOf } from "./vocabulary.ts";
import { Words } from "./words.ts";

const API_VERSION = new Words(
  ...["api", "abi", "sdk", "protocol", "interface", "host", "app", "core", "minimum", "min", "required"].map(
    (word) => `${word} version`,
  ),
  "version requirement, version constraint, version range, target abi, compatible, incompatible, compatibility, engines",
);
const ASKS_LIBRARY_FOR_VERSION = [/\b(?:dlsym|sym|symbol|get proc address)\b/, /\bplugin version\b/];
const OPENING = new Words("activate, init, initialize, setup, set up, load, enable, start, startup, install, ready");
const CLOSING = new Words(
  "deactivate, teardown, tear down, unload, disable, stop, shutdown, dispose, destroy, uninstall, cleanup, close, end",
);
const EXAMPLE = new Words("example, exemplar, sample, demo, hello, skeleton, starter");
const MAY_NAME_PLUGIN = /plug|extension|addon/i;
const PLUGIN_CONTRACT = /^(?:I|Base|Abstract)?\w{0,20}(?:Plugin|Extension|Addon)(?:Base|Interface)?$/;

/** A pattern for the words as identifiers spell them. */
const spellingsOf = ({ list }: Words) => list.map((words) => words.replace(" ", "_?")).join("|");

function searchPluginCode(project: Project, pattern: RegExp, find: (code: Code) => Node[]): Fact {
  if (project.fact("extensions.seam").state === "absent") return absent();
  return searchCode(project, {
    files: project.get(searchedFiles),
    triggers: [...PLUGIN_TRIGGERS, "lifecycleHooks"],
    pattern,
    find,
    question: `plugin code ${pattern}`,
    limit: 2,
  });
}

/** A condition, in code about extensions, that holds one against a version of the API. */
export function versioned(project: Project): Fact {
  const isCheck = (condition: Node) => {
    const words = wordsIn(condition);
    if (ASKS_LIBRARY_FOR_VERSION.every((part) => part.test(words))) return true;
    return API_VERSION.areIn(words) && (PLUGINS.areIn(words) || isAboutPlugins(condition));
  };
  return searchPluginCode(project, new RegExp(`${spellingsOf(API_VERSION)}|_plugin_version"`, "i"), (code) => [
    ...code.all("if").filter(({ condition }) => isCheck(condition)),
    ...code.all("switch").filter(({ subject }) => subject && isCheck(subject)),
  ]);
}

/** Which end of a plugin's life or work a hook is for: `activate`, `onUnload`, `beforeScan`, `buildEnd`. */
function stageOf(node: Node): "opening" | "closing" | undefined {
  const name = node.kind === "string" ? node.value : nameOf(node);
  const words = wordsOf(name).replace(/^(?:on|(?:\w{1,20} )?plugin) | async$/g, "");
  if (OPENING.include(words) || /^(?:before|pre) \w|\w start$/.test(words)) return "opening";
  return CLOSING.include(words) || /^(?:after|post) \w|\w end$/.test(words) ? "closing" : undefined;
}

function isDeclaredForPlugins(member: Node): boolean {
  const owner = enclosing(member, "class");
  if (!owner || !PLUGIN_CONTRACT.test(owner.name) || !owner.members.includes(member)) return false;
  return owner.flavor === "interface" || /Base|Abstract|^(?:Plugin|Extension)$/.test(owner.name);
}

function isCalledOnPlugin(call: CallNode): boolean {
  const receiver = nameOf(receiverOf(call));
  return MAY_NAME_PLUGIN.test(receiver) && PLUGINS.end(sensesOf(receiver));
}

/** A symbol that a native plugin exports, or an entry in a list of the hooks that plugins can have. */
function namesHook(node: StringNode): boolean {
  if (!/^\w{1,60}$/.test(node.value)) return false;
  const list = parentOf(node);
  if (list?.kind === "call") return /_plugin_[a-z]{1,20}$/.test(node.value);
  return (
    list?.kind === "array" && /^(?:application|plugin|lifecycle|extension) hooks$/.test(wordsOf(nameOf(parentOf(list))))
  );
}

function hookPairIn(code: Code): Node[] {
  const hooks = [
    ...[...code.all("function"), ...code.all("binding")].filter(isDeclaredForPlugins),
    ...code.all("string").filter(namesHook),
    ...code.all("call").filter(isCalledOnPlugin),
  ];
  const [opening, closing] = ["opening", "closing"].map((stage) => hooks.find((hook) => stageOf(hook) === stage));
  return opening && closing ? [opening, closing] : [];
}

/** The product calls or declares both an opening and a closing hook of its extensions. */
export function lifecycle(project: Project): Fact {
  const called = `(?:${spellingsOf(CLOSING)}|after\\w{1,30})(?:async)?\\??\\.?[(:]`;
  const quoted = `(?:onClose|_plugin_\\w{1,20})["']`;
  return searchPluginCode(project, new RegExp(`${called}|${quoted}`, "i"), hookPairIn);
}

/** Source code whose path names it an example and a plugin. */
export function example(project: Project): Fact {
  if (project.fact("extensions.seam").state === "absent") return absent();
  const found = [...project.get(projectFiles).values()].filter(({ path, role, language }) => {
    if (!language || role === "test" || role === "vendored" || !MAY_NAME_PLUGIN.test(path)) return false;
    const words = sensesOf(path.replace(/\/com\/example\//, "/"));
    return EXAMPLE.areIn(words) && PLUGINS.areIn(words);
  });
  return presentIf(found.slice(0, 2).map(({ path }) => project.citeLine(path)));
}
