import { functionsOf } from "../../commands/behaviour/index.ts";
import type { Cli } from "../../commands/inventory.ts";
import { searchDocs } from "../../docs/search.ts";
import { logs, prints, searchEffect } from "../../effects/index.ts";
import {
  absent,
  ancestorsOf,
  type Code,
  type Fact,
  type FactDetector,
  fileNameOf,
  firstOf,
  type Node,
  type Project,
  present,
  presentIf,
  searchCode,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { userDocs } from "../../packages/user-commands.ts";
import { citeAll, offers, startFirst } from "../fact.ts";
import { isMachineOutput, nameOfOption, type OptionText, spellingOf } from "../options.ts";
import { schemasOf } from "../output-schema.ts";
import { isPrinted, SERIALISER_WORDS, serialisationsIn } from "../serialising.ts";
import { unreadOption } from "../spelled-options.ts";
import { isJsonLogOption, jsonLogger, jsonLogSetting } from "./json-logs.ts";
import { firstLongRunning, isServing, type Mode, modeFact, modesOf, optionsOfModes } from "./modes.ts";

const MOST_MODES = 5;

export const longRunning: FactDetector = {
  id: "trait.longRunning",
  detect(project) {
    const cli = project.surface("cli") && firstLongRunning(project);
    return presentIf(
      cli
        ? modesOf(project, cli)
            .slice(0, MOST_MODES)
            .map(({ evidence }) => evidence)
        : [],
    );
  },
};

const repeats = (node: Node) =>
  ancestorsOf(node).some(
    (outer) =>
      outer.kind === "loop" || (outer.kind === "function" && !outer.name && ancestorsOf(outer)[0]?.kind === "call"),
  );

/** The code of the long-running modes: the files named after them, and what their own commands run. */
function codeOfModes(project: Project, cli: Cli): Node[] {
  const modes = modesOf(project, cli);
  const stems = [...new Set(modes.map(({ name }) => name.slice(0, 5)))];
  const named = cli.program.files
    .filter((path) => stems.some((stem) => path.toLowerCase().includes(stem)))
    .slice(0, 12);
  const run = modes.flatMap(({ command }) => (command ? functionsOf(project, cli, command, 30) : []));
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

const HAPPENING =
  /\b(?:listening|serving|watching|(?:re)?start(?:ed|ing)|reload(?:ed|ing)|(?:dis)?connected|accept(?:ed)?|received|changed|changes? detected|exited|shutting down)\b/i;
const TROUBLE = /err|fail|panic|warn|can(?:no|')t|unable|invalid|\bnot\b|usage/i;
const LONGEST_NEWS = 100;
const MOST_LOOKED_AT = 100;
const MOST_READ = 8;

/** Statements whose own words tell of something that has just happened. */
function happenings(project: Project, scope: Code | readonly Node[]): Node[] {
  const tells = ({ node, values }: { node: Node; values: Node[] }) =>
    within(values, "string").some(({ value }) => value.length < LONGEST_NEWS && HAPPENING.test(value)) &&
    !TROUBLE.test(project.cite(node).excerpt);
  const logged = logs.in(project, scope).filter(({ level }) => level !== "debug" && level !== "trace");
  return [...logged, ...prints.in(project, scope)].filter(tells).map(({ node }) => node);
}

export const reportsEvents = modeFact("cli.reports-events", (project, cli) => {
  const code = codeOfModes(project, cli);
  const told = happenings(project, code);
  if (told.length > 0) return present(citeAll(project, told));
  const likely = startFirst(cli)
    .slice(0, MOST_LOOKED_AT)
    .filter((path) => project.matches(path, HAPPENING))
    .slice(0, MOST_READ);
  const find = (file: Code) => happenings(project, file);
  const nearby = searchCode(project, {
    files: likely,
    triggers: [...logs.triggers, ...prints.triggers],
    limit: 1,
    find,
  });
  if (nearby.state === "present") return nearby;
  const statements = [
    ...prints.in(project, code),
    ...logs.in(project, code).filter(({ level }) => level !== "debug" && level !== "trace"),
  ];
  const isNews = ({ node }: { node: Node }) => !/err|fail|panic|warn/i.test(project.cite(node).excerpt);
  const repeated = statements.filter((statement) => repeats(statement.node) && isNews(statement));
  if (repeated.length > 0) return present(citeAll(project, repeated));
  const { files } = cli.program;
  // A server's binary may be a thin front for a library that does the work.
  const served = modesOf(project, cli).some(isServing) ? (project.surface("service")?.files ?? []) : [];
  const logged = searchEffect(project, logs, {
    files: [...new Set([...files, ...served])],
    keep: ({ level }) => level === "info" || level === "warning",
  });
  if (logged.state === "present") return logged;
  return firstOf(
    () => searchEffect(project, prints, { files, keep: ({ node }) => repeats(node) }),
    () => offers(project, cli, (option) => SHAPES_LOG.test(nameOfOption(option))),
    () => announcements(project, files),
  );
});

const STREAM =
  /ndjson|jsonl\b|json[- ]lines|(?:newline|line)[- ]delimited|json (?:stream|events?|logs?)|\b(?:logs|events) (?:in|as) json|one json/i;

/** The manual's page on a mode that follows events says that they come as JSON lines. */
function documentedStream(project: Project, modes: Mode[]): Fact {
  const names = modes.filter((mode) => !isServing(mode)).map(({ name }) => name);
  const files = project.get(userDocs).filter((path) =>
    wordsOf(fileNameOf(path))
      .split(" ")
      .some((word) => names.includes(word)),
  );
  return searchDocs(project, { files, triggers: ["json"], pattern: STREAM });
}

const STREAMING_REPORTER = /(?:report|format|output)\w{0,4}[/_-](?:json[_-]?(?:stream|lines)|ndjson|jsonl)\.\w{1,5}$/i;

/** A reporter that the user can choose, which writes a line of JSON for each event. */
function streamingReporter(project: Project, { program }: Cli): Fact {
  const files = program.files.filter((path) => STREAMING_REPORTER.test(path));
  return searchCode(project, { files, triggers: SERIALISER_WORDS, find: (code) => serialisationsIn(project, code) });
}

export const eventStream = modeFact("cli.event-stream", (project, cli) => {
  const modes = modesOf(project, cli);
  const isStreaming = (option: OptionText) =>
    isJsonLogOption(project, cli, option) ||
    (isMachineOutput(option) &&
      STREAM.test([nameOfOption(option), option.help, option.default, ...(option.choices ?? [])].join(" ")));
  // Outside the tree, an option may belong to any command.
  const isOfEvents = (option: OptionText) =>
    isStreaming(option) && /\b(?:log|event|stream)/i.test(`${option.long} ${option.help}`);
  // A command that does nothing but follow events can only stream its JSON.
  const following = modes.filter(
    (mode) => !isServing(mode) && (mode.name === "follow" || mode.command?.path.at(-1) === mode.name),
  );
  const streaming = [
    ...optionsOfModes(cli, modes).filter(isStreaming),
    ...following.flatMap(({ command }) => command?.options.filter(isMachineOutput) ?? []),
  ];
  if (streaming[0]) return present(citeAll(project, streaming), spellingOf(streaming[0]));
  return firstOf(
    () =>
      presentIf(
        citeAll(
          project,
          serialisationsIn(project, codeOfModes(project, cli)).filter(
            (call) => repeats(call) && isPrinted(project, call),
          ),
        ),
      ),
    () => jsonLogger(project, cli),
    () => streamingReporter(project, cli),
    () => documentedStream(project, modes),
    () => unreadOption(project, cli, { words: ["log", "json"], test: isOfEvents }),
    () => (modes.some(isServing) ? jsonLogSetting(project, cli) : absent()),
  );
});

/** These describe what requests return. */
const OF_HTTP_API = /swagger|openapi/i;

export const eventSchema = modeFact("cli.event-schema", (project, cli) => {
  const service = modesOf(project, cli).some(isServing) ? project.surface("service") : undefined;
  return firstOf(
    () => presentIf(schemasOf(project, (words, path) => /\bevent(?!ual)/.test(words) && !OF_HTTP_API.test(path))),
    () => (service ? project.fact("events.contract", service) : absent()),
  );
});
