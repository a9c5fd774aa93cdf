// What a long-running mode says while it runs.
import { namedFunctionOf } from "../../commands/behaviour/callers.ts";
import { functionsOf } from "../../commands/behaviour/index.ts";
import type { Cli } from "../../commands/inventory.ts";
import { logs, prints, searchEffect } from "../../effects/index.ts";
import {
  ancestorsOf,
  type Code,
  codeOf,
  dotted,
  type Fact,
  firstOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  presentIf,
  searchCode,
  within,
} from "../../kit/index.ts";
import { citeAll, offers, startFirst } from "../fact.ts";
import { nameOfOption } from "../options.ts";
import { isServing, modeFact, modesOf } from "./modes.ts";

/** `serve` and `server` name the same files. */
const STEM_LENGTH = 5;
const MOST_NAMED_FILES = 12;
const MOST_FUNCTIONS = 30;

/** It stands in a loop or a callback. */
export const repeats = (node: Node): boolean =>
  ancestorsOf(node).some(
    (outer) => outer.kind === "loop" || (outer.kind === "function" && !outer.name && parentOf(outer)?.kind === "call"),
  );

/** The code of the long-running modes: the files named after them, and what their own commands run. */
export function codeOfModes(project: Project, cli: Cli): Node[] {
  const modes = modesOf(project, cli);
  const stems = [...new Set(modes.map(({ name }) => name.slice(0, STEM_LENGTH)))];
  const named = cli.program.files
    .filter((path) => stems.some((stem) => path.toLowerCase().includes(stem)))
    .slice(0, MOST_NAMED_FILES);
  const run = modes.flatMap(({ command }) => (command ? functionsOf(project, cli, command, MOST_FUNCTIONS) : []));
  return [...named.flatMap((path) => project.code(path)?.body ?? []), ...run];
}

/** An option that shapes a running log shows that there is one, however it is written. */
const SHAPES_LOG = /^(?:no-)?(?:access-?log|request-log|log-(?:format|file|requests))/;

const ANNOUNCES =
  /^\W{0,8}(?:listening (?:on|at)|serving (?:\S{1,30} ){0,3}(?:on|at)|(?:watching|waiting) for (?:file )?changes|(?:file )?changes? detected|restarting)\b/i;
const ANNOUNCING_WORDS = ["listening ", "serving ", " for changes", " for file changes", " detected", "restarting"];

/** News of the mode that is handed to a call, for a program that prints through channels of its own. */
function announcements(project: Project, files: readonly string[]): Fact {
  const isHandedOn = (node: Node) =>
    ancestorsOf(node).find(({ kind }) => kind !== "template" && kind !== "operation")?.kind === "call";
  const find = (code: Code) => code.all("string").filter((node) => ANNOUNCES.test(node.value) && isHandedOn(node));
  return searchCode(project, { files, triggers: ANNOUNCING_WORDS, find, limit: 1 });
}

/** Words for news, the most telling first: an event from outside, the mode being ready, any other step. */
const NEWS = [
  /\b(?:changes? detected|detected (?:file |a )?change|file (?:\S+ )?(?:changed|modified)|has changed|(?:re)?build (?:started|finished)|rebuil(?:ding|t)|recompiling|reload(?:ed|ing)|restarting|(?:client|peer|socket|user) (?:dis)?connected|(?:new|accepted|incoming|closed) (?:client )?(?:connection|request)|(?:connection|request) from|received (?:an? |\w+ )?(?:event|request|message))\b/i,
  /\b(?:listening|serving|watching|following|binding (?:\w+ )?(?:at|on|to)|waiting for changes|ready to accept|(?:server|daemon|worker) (?:is )?(?:started|running)|(?:started|running) (?:on|at)|starting (?:\w+ )?(?:server|daemon|worker))\b/i,
  /\b(?:(?:re)?start(?:ed|ing)|(?:dis)?connected|received|exited|shutting down)\b/i,
];
const MAY_BE_NEWS =
  /\b(?:[lL]istening|[sS]erving|[wW]atching|[rR]estart(?:ed|ing)|[rR]eload(?:ed|ing)|[rR]ebuilding|has changed|[fF]ile changed|[cC]hanges? detected|[cC]onnected|[sS]tarted|[rR]eady to accept)\b/;
const TROUBLE = /(?<!std)err|fail|fatal|panic|warn|\bno changes|can(?:no|')t|unable|invalid|\bnot\b|usage|deprecat/i;
/** A line of help, a question or a terminal code. */
const NO_NEWS = /^\s*-|[:?] $|^\W*(?:033|x1b|e\[)/;
const TELLS = /log|print|info|echo|say|notice|status|report/i;
const IS_QUIET = /debug|trace|err|fatal|warn|sprint/i;
const IS_FOR_MODE = /watch|follow|tail|monitor|subscri|stream|listen|logs\b|serve|daemon/i;
const LONGEST_NEWS = 100;
const MOST_LOOKED_AT = 100;
const MOST_READ = 8;

interface Statement {
  node: Node;
  values: Node[];
}

const statementsIn = (project: Project, scope: Code | readonly Node[]): Statement[] => [
  ...logs.in(project, scope).filter(({ level }) => level !== "debug" && level !== "trace"),
  ...prints.in(project, scope),
];

const isTrouble = (project: Project, node: Node) => TROUBLE.test(project.cite(node).excerpt);

const textsOf = ({ values }: Statement) => within(values, "string").map(({ value }) => value);

/** Calls such as `watcherLog(…)`, by which a program prints through channels of its own. */
const ownChannels = (scope: Code | readonly Node[]): Statement[] =>
  ("all" in scope ? scope.all("call") : within(scope, "call"))
    .filter(({ callee }) => TELLS.test(dotted(callee)) && !IS_QUIET.test(dotted(callee)))
    .map((node) => ({ node, values: node.args }));

/** For each kind of news, the statements whose own words tell of it. */
function newsIn(project: Project, scope: Code | readonly Node[]): Node[][] {
  const telling = (statements: Statement[], words: RegExp) =>
    statements
      .filter((one) =>
        textsOf(one).some((text) => text.length < LONGEST_NEWS && words.test(text) && !NO_NEWS.test(text)),
      )
      .map(({ node }) => node)
      .filter((node) => !isTrouble(project, node));
  const known = statementsIn(project, scope);
  const all = [...known, ...ownChannels(scope)];
  return NEWS.map((words) => [...new Set(telling(words === NEWS.at(-1) ? known : all, words))]);
}

/** The most telling statements in the modes' code, or else near the program's start. */
function bestNews(project: Project, cli: Cli, code: Node[]): Node[] {
  const [events = [], ready = [], steps = []] = newsIn(project, code);
  if (events.length + ready.length > 0) return [...events, ...ready];
  const files = startFirst(cli)
    .slice(0, MOST_LOOKED_AT)
    .filter((path) => project.matches(path, MAY_BE_NEWS))
    .slice(0, MOST_READ);
  for (const path of files) {
    const [nearEvents = [], nearReady = [], nearSteps = []] = newsIn(project, project.code(path) ?? []);
    if (nearEvents.length + nearReady.length > 0) return [...nearEvents, ...nearReady];
    steps.push(...nearSteps);
  }
  return steps;
}

export const reportsEvents = modeFact("cli.reports-events", (project, cli) => {
  const code = codeOfModes(project, cli);
  const told = bestNews(project, cli, code);
  if (told.length > 0) return present(citeAll(project, told));
  const repeated = statementsIn(project, code).filter(({ node }) => repeats(node) && !isTrouble(project, node));
  const saysSomething = (one: Statement) =>
    one.values.length > 0 && !textsOf(one).some((text) => text === "" || NO_NEWS.test(text));
  const { files } = cli.program;
  // A server's binary may be a thin front for a library that does the work.
  const served = modesOf(project, cli).some(isServing) ? (project.surface("service")?.files ?? []) : [];
  const logged = (wanted: "info" | "warning") =>
    searchEffect(project, logs, {
      files: [...new Set([...startFirst(cli), ...served])],
      keep: (site) => site.level === wanted && saysSomething(site),
    });
  const inLoop = repeated.filter(saysSomething);
  // What a mode's own function prints in its loop is the event itself. Other loops may only read options.
  const isOfMode = ({ node }: Statement) => IS_FOR_MODE.test(`${codeOf(node).path} ${nameOf(namedFunctionOf(node))}`);
  return firstOf(
    () => presentIf(citeAll(project, inLoop.filter(isOfMode))),
    () => logged("info"),
    () => presentIf(citeAll(project, inLoop)),
    () => offers(project, cli, (option) => SHAPES_LOG.test(nameOfOption(option))),
    () => announcements(project, files),
    () => searchEffect(project, prints, { files, keep: ({ node }) => repeats(node) && !isTrouble(project, node) }),
    () => logged("warning"),
    () => searchEffect(project, prints, { files, keep: ({ node }) => repeats(node) }),
  );
});
