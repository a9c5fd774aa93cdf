import { functionsOf } from "../commands/behaviour/index.ts";
import type { Cli, Command } from "../commands/inventory.ts";
import { searchDocs } from "../docs/search.ts";
import { callList, collectEffect, logs, networkCalls, prints, searchEffect } from "../effects/index.ts";
import { sentWebhooks } from "../events/webhooks.ts";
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
  wordsOf,
} from "../kit/index.ts";
import { userDocs } from "../packages/user-commands.ts";
import { citeAll, commandLines, programFact } from "./fact.ts";
import { schemasOf } from "./machine-output.ts";
import { type Mode, modesOf } from "./modes.ts";
import { isMachineOutput, nameOfOption, type OptionText, optionsOf, spellingOf } from "./options.ts";
import { isPrinted, serialisationsIn } from "./serialising.ts";
import { unreadOption } from "./spelled-options.ts";
import { borrowedLogFlags, logSetting } from "./verbosity.ts";

const MOST_MODES = 5;
const MOST_PROGRAMS = 4;

const firstLongRunning = (project: Project) =>
  project.get(commandLines).find((cli) => modesOf(project, cli).length > 0);

export const longRunning: FactDetector = {
  id: "trait.longRunning",
  detect(project) {
    const cli = firstLongRunning(project);
    return presentIf(
      cli
        ? modesOf(project, cli)
            .slice(0, MOST_MODES)
            .map(({ evidence }) => evidence)
        : [],
    );
  },
};

/** A fact that any of the programs with a long-running mode can show. */
const modeFact = (id: string, detect: (project: Project, cli: Cli) => Fact) =>
  programFact(id, (project) => {
    const running = project
      .get(commandLines)
      .slice(0, MOST_PROGRAMS)
      .filter((cli) => modesOf(project, cli).length > 0);
    const chosen = running.length > 0 ? running : [firstLongRunning(project) ?? []].flat();
    return firstOf(...chosen.map((cli) => () => detect(project, cli)));
  });

const optionsOfModes = (cli: Cli, modes: Mode[]) =>
  modes.flatMap(({ command }) => (command ? optionsOf(cli, command) : []));

const isServing = ({ name }: Mode) => !/watch|follow|tail|monitor|subscribe|events|stream/.test(name);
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

export const reportsEvents = modeFact("cli.reports-events", (project, cli) => {
  const code = codeOfModes(project, cli);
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
  const { hits, gap } = collectEffect(project, prints, { files, keep: ({ node }) => repeats(node), limit: 3 });
  return hits.length > 0 ? present(citeAll(project, hits)) : (gap ?? absent());
});

const LOG_FORMAT =
  /^(?:log(?:ger|ging)?-(?:format|fmt|encoding|formatter|output|type)|log-json|json-log(?:s|ging)?|structured-log(?:s|ging)?)$/;
const STREAM =
  /ndjson|jsonl\b|json[- ]lines|(?:newline|line)[- ]delimited|json (?:stream|events?|logs?)|\b(?:logs|events) (?:in|as) json|one json/i;

const LOGGING_FILE = /(?:^|[/_])log(?:ger|ging|s)?[/._]/i;
const JSON_FORMATTER = /^json(?:log)?(?:formatter|layout|handler|logger)?$/i;

const jsonLoggers = callList({
  go: "zap.{NewProduction,NewProductionConfig} zapcore.NewJSONEncoder",
  python: "structlog.JSONRenderer *.JsonFormatter",
  javascript: "pino pino.pino bunyan.createLogger winston.format.json",
  rust: "tracing_subscriber.json",
});
const streamLoggers = callList({ go: "slog.NewJSONHandler zerolog.New" });

/** A server's log is its account of events, and a setting or a formatter can make that JSON. */
function jsonLogs(project: Project, { program }: Cli): Fact {
  const logging = program.files.filter((path) => LOGGING_FILE.test(path) && project.mentions(path, ["json"]));
  const find = (code: Code) => code.all("class").filter(({ name }) => JSON_FORMATTER.test(name));
  return firstOf(
    () => logSetting(project, "format", /\bjson\b/i),
    () => searchCode(project, { files: logging, triggers: ["json"], find }),
  );
}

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

export const eventStream = modeFact("cli.event-stream", (project, cli) => {
  const modes = modesOf(project, cli);
  const loggersKnowJson = () =>
    cli.program.files.some((path) => /\blog/.test(path) && project.mentions(path, ['"json"', "JSONFormat"]));
  const isStreaming = (option: OptionText) => {
    const described = [nameOfOption(option), option.help, option.default, ...(option.choices ?? [])].join(" ");
    const isLogFormat = LOG_FORMAT.test(nameOfOption(option));
    if (isLogFormat && !option.choices?.length && loggersKnowJson()) return true;
    return isLogFormat ? /json|structured/i.test(described) : isMachineOutput(option) && STREAM.test(described);
  };
  // A command that does nothing but follow events can only stream its JSON.
  const following = modes.filter((mode) => !isServing(mode) && mode.command?.path.at(-1) === mode.name);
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
    () =>
      searchCode(project, {
        files: cli.program.files,
        triggers: [
          "NewProduction",
          "JSONEncoder",
          "JSONRenderer",
          "jsonformatter",
          "pino",
          "bunyan",
          "winston",
          "tracing_subscriber",
          "NewJSONHandler",
          "zerolog.New",
        ],
        find: (code) => [
          ...code.all("call").filter((call) => jsonLoggers(project, call) || streamLoggers(project, call)),
          ...code.all("object").filter(({ type }) => type === "logrus.JSONFormatter" || type === "log.JSONFormatter"),
        ],
      }),
    () => borrowedLogFlags(project, cli),
    () => documentedStream(project, modes),
    () => unreadOption(project, cli, { words: ["log", "json"], test: isStreaming }),
    () => (modes.some(isServing) ? jsonLogs(project, cli) : absent()),
  );
});

const HOOK_OPTION =
  /^(?:on-[a-z-]{1,30}|exec|(?:[a-z]{1,12}-)?(?:web)?hook(?:-(?:url|cmd|command|script))?|(?:notify|callback|reload|alert)-(?:url|cmd|command|script)|(?:post|after)-[a-z-]{1,20})$/;
const TAKES_ACTION = /\b(?:command|script|url|webhook|program|run after|execute)/i;
const CALLED_ON_EVENT =
  /\b(?:command|script|url) (?:\w{1,12} ){0,4}(?:when(?:ever)?|after (?:each|every)|on (?:each|every|changes?))\b/i;
const RERUNS =
  /\b(?:(?:given|specified|the) (?:task|command|script|recipe)|re-?run\w{0,4} (?:task|command|script|recipe))/i;
const NOTIFIES = /webhook|notif|pubsub|alert/i;

/** The webhooks of the service that this program runs. */
function ownWebhooks(project: Project, { program }: Cli): Fact {
  const { state, evidence } = project.get(sentWebhooks);
  return presentIf(state === "present" ? evidence.filter(({ path }) => program.files.includes(path)) : []);
}

export const eventHook = modeFact("cli.event-hook", (project, cli) => {
  const modes = modesOf(project, cli);
  const isHook = (option: OptionText) =>
    option.type !== "boolean" &&
    !option.choices?.length &&
    (CALLED_ON_EVENT.test(option.help ?? "") ||
      (HOOK_OPTION.test(nameOfOption(option)) &&
        TAKES_ACTION.test(`${nameOfOption(option)} ${option.help ?? "command"}`)));
  const hooks = optionsOfModes(cli, modes).filter(isHook);
  if (hooks[0]) return present(citeAll(project, hooks), spellingOf(hooks[0]));
  const runsWhatIsGiven = ({ positionals, options }: Command) =>
    positionals.some((word) => /^\W?(?:command|cmd|script|task|recipe)/i.test(word)) ||
    options.some((option) => nameOfOption(option) === "watch" && RERUNS.test(option.help ?? ""));
  const runners = modes.filter(({ command, name }) => name === "watch" && command && runsWhatIsGiven(command));
  if (runners.length > 0)
    return present(
      runners.map(({ evidence }) => evidence),
      "it runs the given command on a change",
    );
  const files = modes.some(isServing) ? cli.program.files.filter((path) => NOTIFIES.test(path)) : [];
  return firstOf(
    () => searchEffect(project, networkCalls, { files, keep: ({ method }) => method === "POST" }),
    () => (modes.some(isServing) ? ownWebhooks(project, cli) : absent()),
    () => unreadOption(project, cli, { words: ["on-", "hook", "exec", "notify", "callback"], test: isHook }),
  );
});

export const eventSchema = modeFact("cli.event-schema", (project, cli) => {
  const service = modesOf(project, cli).some(isServing) ? project.surface("service") : undefined;
  return firstOf(
    () => presentIf(schemasOf(project, (words) => /\bevents?\b/.test(words))),
    () => (service ? project.fact("events.contract", service) : absent()),
  );
});
