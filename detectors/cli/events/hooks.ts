import { namedFunctionOf } from "../../commands/behaviour/callers.ts";
import type { Cli, Command } from "../../commands/inventory.ts";
import type { Doc } from "../../docs/doc.ts";
import { userDocs } from "../../docs/files.ts";
import { searchDocs } from "../../docs/search.ts";
import { commandRuns, networkCalls, searchEffect } from "../../effects/index.ts";
import { sentWebhooks } from "../../events/webhooks.ts";
import {
  absent,
  type Code,
  codeOf,
  type Evidence,
  type Fact,
  firstOf,
  type Node,
  nameOf,
  type Project,
  present,
  presentIf,
  searchCode,
  textOf,
  wordsOf,
} from "../../kit/index.ts";
import { isNamesake } from "../../packages/packages.ts";
import { introduction } from "../../service/pitch.ts";
import { citeAll } from "../fact.ts";
import { nameOfOption, type OptionText, spellingOf } from "../options.ts";
import { declaredOption, type OptionSearch, unreadOption } from "../spelled-options.ts";
import { isServing, modeFact, modesOf, optionsOfModes } from "./modes.ts";

const HOOK_OPTION =
  /^(?:on-[a-z-]{1,30}|exec|(?:[a-z]{1,12}-)?(?:web)?hook(?:-(?:url|cmd|command|script))?|(?:web)?hooks?-(?:dir|http|endpoint)|(?:notify|callback|reload|alert)-(?:url|cmd|command|script)|(?:post|after|exec-on|run-on)-[a-z-]{1,20})$/;
const TAKES_ACTION = /\b(?:command|script|url|endpoint|webhook|program|run after|execute)/i;
const CALLED_ON_EVENT =
  /\b(?:command|script|url) (?:\w{1,12} ){0,4}(?:when(?:ever)?|after (?:each|every)|on (?:each|every|changes?))\b/i;
const RERUNS =
  /\b(?:(?:given|specified|the) (?:task|command|script|recipe)|re-?run\w{0,4} (?:task|command|script|recipe))/i;
const NOTIFIES = /webhook|notif|pubsub|alert/i;

const ACTION = "(?:commands?|scripts?|programs?|executables?|web ?hooks?|(?:callback )?urls?|callbacks?)";
const VERB = "(?:run|ran|execut|call|invok|trigger|fir)(?:e|es|ed|s|ning|ing)?";
const OCCASION = String.raw`(?:in response to|(?:on|upon|for|when(?:ever)?|after|before) (?:[\w-]{1,20} ){0,4}(?:events?|changes?|changed|triggered|fires|occurs?|happens?|arrives?|received))\b`;
/** "Runs a command when a file changes", or "a script that is called on each event". */
const SAYS_HOOK = new RegExp(
  String.raw`\b(?:${VERB} (?:[\w-]{1,20} ){0,3}${ACTION}|${ACTION} (?:\w{1,8} ){0,4}${VERB}) (?:[\w-]{1,20} ){0,3}${OCCASION}`,
  "i",
);
const HOOKS_HEADING = /^(?:(?:event|outgoing|outbound) (?:web)?hooks|webhooks|callbacks|hook scripts)$/i;
const HOOKING = /\b(?:(?:web ?)?hooks?|callbacks?|notif(?:y|ier|ications?)|triggers?|events?|on [a-z]+)\b/;
const HOOK_FILE = /hook|callback|notif|trigger|event/i;
const FIRES =
  /^(?:run|exec|execute|fire|call|send|trigger|invoke|dispatch) (?:\w{1,20} )?(?:(?:web ?)?hooks?|callbacks?)\b/;
const FIRING_NAME = /(?:run|exec|execute|fire|call|send|trigger|invoke|dispatch)_?(?:web_?hook|hook|callback)/i;
/** Git's hooks and those of a build are steps of one run. */
const OTHER_HOOKS = /\b(?:git|pre[- ]?commit|install|build|shell integration)\b/i;

const isGiven = (project: Project, node: Node | undefined) =>
  node !== undefined && textOf(project, node).startsWith("{}");

/** Code named for hooks that runs a program, or sends a request, which is not written in it. */
function hookCalls(project: Project, { program }: Cli): Fact {
  const ownerOf = (node: Node) => wordsOf(nameOf(namedFunctionOf(node)));
  const isForHooks = (node: Node) => FIRES.test(ownerOf(node)) || HOOKING.test(wordsOf(codeOf(node).path));
  const find = (code: Code) =>
    [
      ...commandRuns.in(project, code).filter(({ words, script }) => isGiven(project, script ?? words[0])),
      ...networkCalls.in(project, code).filter(({ method, node }) => method !== "GET" && FIRES.test(ownerOf(node))),
    ]
      .map(({ node }) => node)
      .filter(isForHooks);
  const files = program.files.filter((path) => HOOK_FILE.test(path) || project.matches(path, FIRING_NAME));
  return searchCode(project, { files, triggers: [...commandRuns.triggers, ...networkCalls.triggers], limit: 1, find });
}

/** Hooks that are set in a settings file: the docs promise them, and the code keeps the promise. */
function configuredHooks(project: Project, cli: Cli): Fact {
  const promises = (doc: Doc) =>
    [...doc.linesMatching(SAYS_HOOK), ...doc.sections(HOOKS_HEADING).map(({ line }) => line)].filter(
      (line) => !OTHER_HOOKS.test(doc.lines[line - 1] ?? ""),
    );
  const search = { files: project.get(userDocs), triggers: ["hook", "callback", "event"], find: promises, limit: 1 };
  const docs = searchDocs(project, search);
  const code = docs.state === "present" ? hookCalls(project, cli) : absent();
  return code.state === "present" ? present([...code.evidence, ...docs.evidence]) : absent();
}

const HOOK_SETTING =
  /^[\s|*#`"-]{0,12}((?:(?:exec|run|cmd|command)[_-])?on[_-](?:[a-z]{1,12}[_-]){0,2}(?:success|failure|error|changed?|event|complete|start|stop|(?:dis)?connect|exit))\b/;
const SETTING_WORDS = "success failure error change event complete start stop connect exit"
  .split(" ")
  .flatMap((event) => [`on_${event}`, `on-${event}`]);
const RUNS_ACTION =
  /\b(?:command|script|action|program)s? (?:\w{1,8} ){0,3}(?:run|execute|call)|\b(?:run|execute)s? (?:\w{1,8} ){0,2}(?:command|script)/i;

/** A documented setting such as `on_failure` takes a command, the code knows the setting, and it runs what it is given. */
function hookSetting(project: Project, { program: { files } }: Cli): Fact {
  const isOffered = ({ lines }: Doc, line: number) => {
    const [, key = ""] = HOOK_SETTING.exec(lines[line - 1] ?? "") ?? [];
    const isKnown = (path: string) => project.mentions(path, [key, key.replace(/[_-]/g, "")]);
    return RUNS_ACTION.test(lines.slice(Math.max(0, line - 2), line + 2).join(" ")) && files.some(isKnown);
  };
  const find = (doc: Doc) => doc.linesMatching(HOOK_SETTING).filter((line) => isOffered(doc, line));
  const docs = searchDocs(project, { files: project.get(userDocs), triggers: SETTING_WORDS, find, limit: 1 });
  if (docs.state !== "present") return absent();
  const runs = searchEffect(project, commandRuns, {
    files,
    limit: 1,
    keep: ({ words, script }) => isGiven(project, script ?? words[0]),
  });
  return runs.state === "present" ? present([...docs.evidence, ...runs.evidence]) : absent();
}

const NOTIFIER_FILE = /(?:^|[/_-])(?:notif(?:y|ier|ications?)|alert(?:s|er)?)(?:\/[\w-]{1,30})?\.\w{1,5}$/i;

/** A notifier that gives the shell a script which is not written in it. */
function notifierCommand(project: Project, { program }: Cli): Fact {
  const files = program.files.filter((path) => NOTIFIER_FILE.test(path));
  const runs = searchEffect(project, commandRuns, { files, limit: 1, keep: ({ script }) => isGiven(project, script) });
  return runs.state === "present" ? runs : absent();
}

/** The webhooks of the service that this program runs. */
function ownWebhooks(project: Project, { program }: Cli): Fact {
  const { state, evidence } = project.get(sentWebhooks);
  // A server's command may load its service by name, which no import shows.
  const isItsOwn = ({ path }: Evidence) => program.files.includes(path) || isNamesake(project, program.name);
  return presentIf(state === "present" ? evidence.filter(isItsOwn) : []);
}

function isHook(option: OptionText): boolean {
  const name = nameOfOption(option);
  if (option.type === "boolean" || option.choices?.length || name.includes("signal")) return false;
  return (
    CALLED_ON_EVENT.test(option.help ?? "") ||
    (HOOK_OPTION.test(name) && TAKES_ACTION.test(`${name} ${option.help ?? "command"}`))
  );
}

const HOOK_OPTIONS: OptionSearch = {
  words: ["on-", "hook", "exec", "notify", "callback"],
  test: (option) => HOOK_OPTION.test(nameOfOption(option)) && isHook(option),
};

const runsWhatIsGiven = (project: Project, { positionals, options, help = "" }: Command) =>
  SAYS_HOOK.test(help) ||
  SAYS_HOOK.test(project.get(introduction)) ||
  positionals.some((word) => /^\W?(?:command|cmd|script|task|recipe)/i.test(word)) ||
  options.some((option) => nameOfOption(option) === "watch" && RERUNS.test(option.help ?? ""));

export const eventHook = modeFact("cli.event-hook", (project, cli) => {
  const modes = modesOf(project, cli);
  const hooks = optionsOfModes(cli, modes).filter(isHook);
  if (hooks[0]) return present(citeAll(project, hooks), spellingOf(hooks[0]));
  const runners = modes.filter(({ command, name }) => name === "watch" && command && runsWhatIsGiven(project, command));
  if (runners.length > 0)
    return present(
      runners.map(({ evidence }) => evidence),
      "it runs the given command on a change",
    );
  const files = modes.some(isServing) ? cli.program.files.filter((path) => NOTIFIES.test(path)) : [];
  return firstOf(
    () => searchEffect(project, networkCalls, { files, keep: ({ method }) => method === "POST" }),
    () => (modes.some(isServing) ? ownWebhooks(project, cli) : absent()),
    () => unreadOption(project, cli, HOOK_OPTIONS),
    () => declaredOption(project, cli, HOOK_OPTIONS),
    () => hookSetting(project, cli),
    () => configuredHooks(project, cli),
    () => notifierCommand(project, cli),
  );
});
